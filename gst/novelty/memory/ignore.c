/* SPDX-License-Identifier: LGPL-2.1-or-later */

#include "ignore.h"

/* A box is tested at SAMPLES x SAMPLES points. */
#define SAMPLES 4

struct _NoveltyIgnore
{
  GArray *boxes;
  GBytes *mask;
  guint width, height;
};

NoveltyIgnore *
novelty_ignore_new (GArray *boxes, GBytes *mask, guint width, guint height)
{
  NoveltyIgnore *ignore = g_atomic_rc_box_new (NoveltyIgnore);

  *ignore = (NoveltyIgnore){ boxes ? g_array_ref (boxes) : NULL,
    mask ? g_bytes_ref (mask) : NULL, width, height };
  return ignore;
}

NoveltyIgnore *
novelty_ignore_ref (NoveltyIgnore *ignore)
{
  return g_atomic_rc_box_acquire (ignore);
}

static void
clear (gpointer data)
{
  NoveltyIgnore *ignore = data;

  g_clear_pointer (&ignore->boxes, g_array_unref);
  g_bytes_unref (ignore->mask);
}

void
novelty_ignore_unref (NoveltyIgnore *ignore)
{
  g_atomic_rc_box_release_full (ignore, clear);
}

static gboolean
covers_point (const NoveltyIgnore *ignore, gfloat x, gfloat y)
{
  for (guint i = 0; ignore->boxes && i < ignore->boxes->len; i++) {
    const NoveltyBox *box = &g_array_index (ignore->boxes, NoveltyBox, i);

    if (x >= box->left && x <= box->right && y >= box->top && y <= box->bottom)
      return TRUE;
  }
  if (!ignore->mask)
    return FALSE;

  const guint8 *mask = g_bytes_get_data (ignore->mask, NULL);
  guint column = MIN ((guint) (x * (gfloat) ignore->width), ignore->width - 1);
  guint row = MIN ((guint) (y * (gfloat) ignore->height), ignore->height - 1);

  return mask[row * ignore->width + column] >= 128;
}

gboolean
novelty_ignore_covers (const NoveltyIgnore *ignore, const NoveltyBox *box)
{
  gfloat step_x = (box->right - box->left) / SAMPLES,
         step_y = (box->bottom - box->top) / SAMPLES;
  guint covered = 0;

  for (gint y = 0; y < SAMPLES; y++)
    for (gint x = 0; x < SAMPLES; x++)
      covered += covers_point (ignore, box->left + ((gfloat) x + 0.5f) * step_x,
          box->top + ((gfloat) y + 0.5f) * step_y);
  return covered >= SAMPLES;
}
