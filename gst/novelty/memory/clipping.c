/* SPDX-License-Identifier: LGPL-2.1-or-later */

#include "clipping.h"
#include "field.h"

#include <math.h>

/* Some pixels of a cell this bright are at 255. */
#define CLIPPED 215
/* Smaller changes of exposure wash out nothing that matters. */
#define LEAST_GAIN 1.1f
/* A cell further than this share from its expected level holds something. */
#define TOLERANCE 0.2f

static gfloat
find_gain (
    const guint8 *now, const guint8 *learnt, gsize cells, gfloat *scratch)
{
  gsize count = 0;

  for (gsize i = 0; i < cells; i++) {
    scratch[count] = (gfloat) (now[i] + 1) / (gfloat) (learnt[i] + 1);
    count += now[i] < CLIPPED && learnt[i] < CLIPPED;
  }
  return count ? novelty_quantile (scratch, count, 0.5f) : 1;
}

void
novelty_excuse_clipping (const NoveltyShape *shape, gfloat *mismatch,
    gfloat calm, const guint8 *now, const guint8 *learnt)
{
  gsize cells = (gsize) shape->columns * shape->rows;
  g_autofree gfloat *fields = g_new0 (gfloat, 3 * cells);
  gfloat *clipped = fields, *changed = fields + cells,
         *scratch = fields + 2 * cells;

  for (gint primary = 0; primary < 3;
       primary++, now += cells, learnt += cells) {
    gfloat gain = find_gain (now, learnt, cells, scratch);
    const guint8 *brighter = gain > 1 ? now : learnt,
                 *dimmer = gain > 1 ? learnt : now;

    gain = MAX (gain, 1 / gain);
    for (gsize i = 0; i < cells; i++) {
      gfloat expected = MIN (gain * (gfloat) dimmer[i], 255);

      if (gain >= LEAST_GAIN && brighter[i] >= CLIPPED && expected >= CLIPPED)
        clipped[i] = 1;
      if (fabsf ((gfloat) brighter[i] - expected) > TOLERANCE * expected)
        changed[i] = 1;
    }
  }

  /* A clipped cell changes the edges of those beside it. */
  novelty_widen (clipped, scratch, shape->columns, shape->rows);
  for (gsize i = 0; i < cells; i++)
    if (clipped[i] > changed[i])
      mismatch[i] = MIN (mismatch[i], calm);
}
