/* SPDX-License-Identifier: LGPL-2.1-or-later */

#include "gwrignore.h"
#include "files/decode.h"

/* The mask is scaled to this many points each way. */
#define MASK_SIDE 512
#define MASK_CAPS \
  "video/x-raw,format=RGBA,width=" G_STRINGIFY ( \
      MASK_SIDE) ",height=" G_STRINGIFY (MASK_SIDE)
/* How far a rectangle in rounded fractions may stick out of the frame. */
#define ROUNDING 0.011f

static gboolean
read_rectangle (const GValue *rectangle, NoveltyBox *box)
{
  gdouble n[4];

  if (gst_value_array_get_size (rectangle) != G_N_ELEMENTS (n))
    return FALSE;
  for (guint i = 0; i < G_N_ELEMENTS (n); i++) {
    n[i] = g_value_get_double (gst_value_array_get_value (rectangle, i));
    if (!(n[i] >= 0 && n[i] <= 1))
      return FALSE;
  }
  *box = (NoveltyBox){ (gfloat) n[0], (gfloat) n[1], (gfloat) (n[0] + n[2]),
    (gfloat) (n[1] + n[3]) };
  /* One that sticks out was probably given by its corners. */
  return n[2] > 0 && n[3] > 0 && MAX (box->right, box->bottom) <= 1 + ROUNDING;
}

/* Transparent parts count as black, whatever colour they hide. */
static GBytes *
read_mask (const gchar *path, GError **error)
{
  g_autoptr (GstSample) sample =
      novelty_decode_picture (path, MASK_CAPS, error);
  const gsize points = (gsize) MASK_SIDE * MASK_SIDE;
  g_autofree guint8 *rgba = NULL;
  gsize size;

  if (!sample) {
    g_prefix_error (error, "The ignore-mask \"%s\" cannot be read: ", path);
    return NULL;
  }
  gst_buffer_extract_dup (
      gst_sample_get_buffer (sample), 0, 4 * points, (gpointer *) &rgba, &size);

  guint8 *mask = g_malloc0 (points);

  for (gsize i = 0; i < size / 4; i++)
    mask[i] = (rgba[4 * i] + rgba[4 * i + 1] + rgba[4 * i + 2]) *
        rgba[4 * i + 3] / (3 * 255);
  return g_bytes_new_take (mask, points);
}

gboolean
gwr_ignore_load (NoveltyIgnore **ignore, const GValue *rectangles,
    const gchar *mask_path, GError **error)
{
  g_autoptr (GArray) boxes = g_array_new (FALSE, FALSE, sizeof (NoveltyBox));
  g_autoptr (GBytes) mask = NULL;

  for (guint i = 0; i < gst_value_array_get_size (rectangles); i++) {
    NoveltyBox box;

    if (!read_rectangle (gst_value_array_get_value (rectangles, i), &box)) {
      g_set_error (error, GST_LIBRARY_ERROR, GST_LIBRARY_ERROR_SETTINGS,
          "Rectangle %u of \"ignore\" must be <x,y,width,height> in fractions "
          "of the frame, from 0 to 1, not in pixels, and lie inside it.",
          i + 1);
      return FALSE;
    }
    g_array_append_val (boxes, box);
  }
  if (mask_path && !(mask = read_mask (mask_path, error)))
    return FALSE;

  g_clear_pointer (ignore, novelty_ignore_unref);
  if (boxes->len || mask)
    *ignore = novelty_ignore_new (boxes, mask, MASK_SIDE, MASK_SIDE);
  return TRUE;
}
