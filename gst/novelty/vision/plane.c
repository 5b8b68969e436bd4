/* SPDX-License-Identifier: LGPL-2.1-or-later */

#include "plane.h"
#include "simd.h"

#include <string.h>

#define MARGIN NOVELTY_PLANE_MARGIN

static gint16 *
whole_row (const NoveltyPlane *plane, gint y)
{
  return novelty_plane_row (plane, y) - MARGIN;
}

void
novelty_plane_init (NoveltyPlane *plane, gint width, gint height)
{
  gssize stride = width + 2 * MARGIN;
  gint16 *memory = g_new0 (gint16, stride * (height + 2 * MARGIN));

  *plane =
      (NoveltyPlane){ width, height, stride, memory + MARGIN * (stride + 1) };
}

void
novelty_plane_clear (NoveltyPlane *plane)
{
  if (plane->data)
    g_free (whole_row (plane, -MARGIN));
  plane->data = NULL;
}

static void
fill_margin (gint16 *margin, gint16 value)
{
  for (gint x = 0; x < MARGIN; x++)
    margin[x] = value;
}

void
novelty_plane_extend (NoveltyPlane *plane)
{
  gint last = plane->height - 1;
  gsize bytes = novelty_plane_pitch (plane, 1);

  for (gint y = 0; y <= last; y++) {
    gint16 *row = novelty_plane_row (plane, y);

    fill_margin (row - MARGIN, row[0]);
    fill_margin (row + plane->width, row[plane->width - 1]);
  }
  for (gint y = 1; y <= MARGIN; y++) {
    memcpy (whole_row (plane, -y), whole_row (plane, 0), bytes);
    memcpy (whole_row (plane, last + y), whole_row (plane, last), bytes);
  }
}

gint16
novelty_plane_isolate (NoveltyPlane *plane)
{
  gsize bytes = novelty_plane_pitch (plane, MARGIN);

  for (gint y = 0; y < plane->height; y++) {
    fill_margin (whole_row (plane, y), 0);
    fill_margin (novelty_plane_row (plane, y) + plane->width, 0);
  }
  memset (whole_row (plane, -MARGIN), 0, bytes);
  memset (whole_row (plane, plane->height), 0, bytes);
  return novelty_greatest (plane->data, novelty_plane_span (plane));
}

NOVELTY_VECTORISED static gint16
find_greatest (const gint16 *values, gssize length)
{
  gint16 greatest = G_MININT16;

  for (gssize i = 0; i < length; i++)
    greatest = novelty_max16 (greatest, values[i]);
  return greatest;
}

gint16
novelty_greatest (const gint16 *values, gssize length)
{
  return find_greatest (values, length);
}
