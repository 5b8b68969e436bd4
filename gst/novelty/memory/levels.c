/* SPDX-License-Identifier: LGPL-2.1-or-later */

#include "levels.h"
#include "vision/simd.h"

#include <stdlib.h>
#include <string.h>

/* A channel's spread leaves out this share of the cells at each end. */
#define TAIL 0.08f
/* Steps by which a channel varies in noise alone. */
#define NOISE 8
/* A channel whose spread has shrunk by the first factor is stretched again, up
 * to the second. */
#define FADED 1.3f
#define MOST_STRETCH 2.f
/* The primaries of a grey cell differ by no more than this. */
#define GREY 3

/* A stretched value lies below this. */
#define STRETCHED 512

typedef struct
{
  gint sixteenths, offset;
  guint agreeing; /* cells that it brings to within noise of the place */
} Fit;

/* The first level with more than @share of the counted cells at or below it. */
static gint
find_level (const guint *counts, gsize cells, gfloat share)
{
  gsize rank = (gsize) (share * (gfloat) (cells - 1));
  gint level = 0;

  for (gsize below = counts[0]; below <= rank;)
    below += counts[++level];
  return level;
}

static gint
find_spread (const guint8 *values, gsize cells, gfloat tail)
{
  guint counts[256] = { 0 };

  for (gsize i = 0; i < cells; i++)
    counts[values[i]]++;
  return find_level (counts, cells, 1 - tail) -
      find_level (counts, cells, tail);
}

/* The median offset, which a large object does not pull along. */
static Fit
fit_offset (
    const guint8 *view, const guint8 *place, gsize cells, gint sixteenths)
{
  guint counts[STRETCHED + 256] = { 0 };

  for (gsize i = 0; i < cells; i++)
    counts[STRETCHED + place[i] - (view[i] * sixteenths >> 4)]++;

  gint median = find_level (counts, cells, 0.5f);
  Fit fit = { sixteenths, median - STRETCHED, 0 };

  for (gint i = MAX (median - NOISE / 2, 0);
       i <= MIN (median + NOISE / 2, STRETCHED + 255); i++)
    fit.agreeing += counts[i];
  return fit;
}

static void
match_channel (guint8 *restrict to, const guint8 *restrict view,
    const guint8 *restrict place, gsize cells)
{
  gfloat loss = (gfloat) (find_spread (place, cells, TAIL) + NOISE) /
      (gfloat) (find_spread (view, cells, TAIL) + NOISE);
  Fit fit = fit_offset (view, place, cells, 16);

  /* A large plain object narrows the spread too, but leaves the rest as it was.
   */
  if (loss > FADED) {
    Fit stretched =
        fit_offset (view, place, cells, (gint) (16 * MIN (loss, MOST_STRETCH)));

    fit = stretched.agreeing > fit.agreeing ? stretched : fit;
  }
  for (gsize i = 0; i < cells; i++)
    to[i] = (guint8) novelty_min16 (
        novelty_max16 (
            (gint16) ((view[i] * fit.sixteenths >> 4) + fit.offset), 0),
        255);
}

static gboolean
is_grey (const guint8 *red, gsize cells)
{
  const guint8 *green = red + cells, *blue = green + cells;

  for (gsize i = 0; i < cells; i++)
    if (abs (red[i] - green[i]) > GREY || abs (blue[i] - green[i]) > GREY)
      return FALSE;
  return TRUE;
}

static gboolean
is_flat (const guint8 *values, gsize cells)
{
  return find_spread (values, cells, 0) <= 2 * NOISE;
}

void
novelty_match_levels (const NoveltyShape *shape, guint8 *to,
    const NoveltyCells *view, const NoveltyCells *place)
{
  gsize cells = (gsize) shape->columns * shape->rows,
        size = cells * shape->length;
  gboolean lost_colour =
      is_grey (view->brightness, cells) && !is_grey (place->brightness, cells);
  guint flat = 0;

  /* If most channels are flat, it is not the colour that has gone, but the one
   * thing that there was to see. */
  for (gsize at = 0; lost_colour && at < size; at += cells)
    flat += is_flat (view->values + at, cells);
  lost_colour &= 2 * flat < shape->length;

  for (gsize at = 0; at < size; at += cells) {
    if (lost_colour && is_flat (view->values + at, cells))
      memcpy (to + at, place->values + at, cells);
    else
      match_channel (to + at, view->values + at, place->values + at, cells);
  }
}
