/* SPDX-License-Identifier: LGPL-2.1-or-later */

#include "scales.h"
#include "simd.h"
#include "visionorc.h"

#define RATIO 4

/* How far each of the fine samples that share a coarse one leans towards the
 * neighbour on its side, as a fraction of 65536. */
static const gint16 leans[RATIO] = { 24576, 8192, 8192, 24576 };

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

NOVELTY_VECTORISED static void
widen_row (gint16 *restrict fine, const gint16 *restrict coarse, gssize length)
{
  for (gssize x = 0; x < length; x++) {
    for (gint i = 0; i < RATIO; i++) {
      gint16 slope =
          (gint16) (coarse[i < RATIO / 2 ? x - 1 : x + 1] - coarse[x]);

      fine[x * RATIO + i] =
          (gint16) (coarse[x] + novelty_scale16 (slope, leans[i]));
    }
  }
}

void
novelty_centre_surround (NoveltyPlane *feature, const NoveltyPlane *centre,
    const NoveltyPlane *surround, NoveltyPlane *scratch)
{
  gint pitch = novelty_plane_pitch (scratch, 1);

  for (gint y = -1; y <= surround->height; y++)
    widen_row (novelty_plane_row (scratch, y), novelty_plane_row (surround, y),
        surround->width);
  for (gint i = 0; i < RATIO; i++)
    novelty_orc_centre_surround (novelty_plane_row (feature, i),
        novelty_plane_pitch (feature, RATIO), novelty_plane_row (centre, i),
        novelty_plane_pitch (centre, RATIO), scratch->data, pitch,
        novelty_plane_row (scratch, i < RATIO / 2 ? -1 : 1), pitch, leans[i],
        centre->width, surround->height);
}
