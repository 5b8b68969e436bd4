/* SPDX-License-Identifier: LGPL-2.1-or-later */

#include "scales.h"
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

void
novelty_centre_surround (NoveltyPlane *feature, const NoveltyPlane *centre,
    const NoveltyPlane *surround, NoveltyPlane *scratch)
{
  const gint16 *above = novelty_plane_row (surround, -1);
  gint one_row = novelty_plane_pitch (surround, 1);
  gint pitch = novelty_plane_pitch (scratch, 1);

  novelty_orc_widen (scratch->data, pitch, above - 1, one_row, above, one_row,
      above + 1, one_row, leans[0], leans[1], surround->width,
      surround->height + 2);
  for (gint i = 0; i < RATIO; i++)
    novelty_orc_centre_surround (novelty_plane_row (feature, i),
        novelty_plane_pitch (feature, RATIO), novelty_plane_row (centre, i),
        novelty_plane_pitch (centre, RATIO), novelty_plane_row (scratch, 1),
        pitch, novelty_plane_row (scratch, i < RATIO / 2 ? 0 : 2), pitch,
        leans[i], centre->width, surround->height);
}
