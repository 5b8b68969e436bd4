/* SPDX-License-Identifier: LGPL-2.1-or-later */

/* A map of values from 0 to G_MAXINT16 with a margin on every side. Filters may
 * treat its rows as one long row, and leave junk in the margins. */

#pragma once

#include <glib.h>

#define NOVELTY_PLANE_MARGIN 4

typedef struct
{
  gint width, height;
  gssize stride;
  gint16 *data;
} NoveltyPlane;

void novelty_plane_init (NoveltyPlane *plane, gint width, gint height);
void novelty_plane_clear (NoveltyPlane *plane);

/* Repeats the edges into the margins. */
void novelty_plane_extend (NoveltyPlane *plane);

/* Zeroes the margins, and returns the greatest value. */
gint16 novelty_plane_isolate (NoveltyPlane *plane);

/* The greatest of @length values. */
gint16 novelty_greatest (const gint16 *values, gssize length);

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC (NoveltyPlane, novelty_plane_clear)

static inline gint16 *
novelty_plane_row (const NoveltyPlane *plane, gint y)
{
  return plane->data + y * plane->stride;
}

/* The length of the one long row, from the first value to the last. */
static inline gssize
novelty_plane_span (const NoveltyPlane *plane)
{
  return (plane->height - 1) * plane->stride + plane->width;
}

/* The stride that makes a two-dimensional ORC program step by @rows. */
static inline gint
novelty_plane_pitch (const NoveltyPlane *plane, gint rows)
{
  return (gint) (rows * plane->stride * sizeof (gint16));
}
