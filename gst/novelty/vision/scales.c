/* SPDX-License-Identifier: LGPL-2.1-or-later */

#include "scales.h"
#include "simd.h"
#include "visionorc.h"

#define RATIO 4

void
novelty_reduce (
    NoveltyPlane *coarse, const NoveltyPlane *fine, NoveltyPlane *scratch)
{
  const gint16 *above = novelty_plane_row (fine, -1) - 1;
  gint two_rows = novelty_plane_pitch (fine, 2);
  gint pitch = novelty_plane_pitch (scratch, 1);
  gint16 *rows = scratch->data;

  novelty_orc_reduce_rows (rows, pitch, above, two_rows, above + fine->stride,
      two_rows, above + 2 * fine->stride, two_rows, above + 3 * fine->stride,
      two_rows, fine->width + 2, coarse->height);
  novelty_orc_reduce_columns (coarse->data, novelty_plane_pitch (coarse, 1),
      rows, pitch, rows + 2, pitch, coarse->width, coarse->height);
}

/* The @phase-th of the fine samples that share the coarse one @at. Each leans
 * towards the neighbour on its side, by 3/8 or 1/8. */
NOVELTY_INLINE gint16
interpolate (const gint16 *at, gssize step, gint phase)
{
  static const gint16 leans[RATIO] = { 24576, 8192, 8192, 24576 };
  gint16 slope = (gint16) (at[phase < RATIO / 2 ? -step : step] - *at);

  return (gint16) (*at + novelty_scale16 (slope, leans[phase]));
}

/* The planes come by value, so that no store can seem to change them. */
NOVELTY_VECTORISED static void
subtract_surround (NoveltyPlane feature, NoveltyPlane centre,
    NoveltyPlane surround, NoveltyPlane wide)
{
  for (gint y = -1; y <= surround.height; y++) {
    const gint16 *from = novelty_plane_row (&surround, y);
    gint16 *to = novelty_plane_row (&wide, y);

    NOVELTY_INDEPENDENT
    for (gssize x = 0; x < surround.width; x++)
      for (gint i = 0; i < RATIO; i++)
        to[x * RATIO + i] = interpolate (from + x, 1, i);
  }
  for (gint y = 0; y < surround.height; y++) {
    const gint16 *coarse = novelty_plane_row (&wide, y);
    const gint16 *fine = novelty_plane_row (&centre, RATIO * y);
    gint16 *to = novelty_plane_row (&feature, RATIO * y);

    NOVELTY_INDEPENDENT
    for (gssize x = 0; x < centre.width; x++) {
      gint16 around[RATIO];

      for (gint i = 0; i < RATIO; i++)
        around[i] = interpolate (coarse + x, wide.stride, i);
      for (gint i = 0; i < RATIO; i++)
        to[i * feature.stride + x] =
            novelty_abs16 ((gint16) (fine[i * centre.stride + x] - around[i]));
    }
  }
}

void
novelty_centre_surround (NoveltyPlane *feature, const NoveltyPlane *centre,
    const NoveltyPlane *surround, NoveltyPlane *scratch)
{
  subtract_surround (*feature, *centre, *surround, *scratch);
}
