/* SPDX-License-Identifier: LGPL-2.1-or-later */

#include "taps.h"

#include <math.h>

NoveltyTaps *
novelty_taps_new (const NoveltyAxis *axis, gint total, gboolean level)
{
  /* A box one sample wide interpolates linearly, which suits enlarging. */
  gdouble box = MAX (axis->step, 1.0);
  gdouble unit = level ? floor (total / box) : total / box;
  gsize most = (gsize) ceil (box) + 2;
  NoveltyTaps *all = g_malloc_n (
      axis->outputs, sizeof (NoveltyTaps) + most * sizeof (guint16));
  guint16 *weights = (guint16 *) (all + axis->outputs);

  for (gint i = 0; i < axis->outputs; i++) {
    gdouble left = axis->start + (i + 0.5) * axis->step - box / 2;
    NoveltyTaps taps = { .total = (gint) lround (box * unit),
      .weights = weights };
    glong origin = lround (left * unit), given = 0;

    /* The samples at either end also stand for what lies beyond them. */
    for (gint at = CLAMP ((gint) left, 0, axis->samples - 1);
         given < taps.total; at++) {
      glong due = at == axis->samples - 1
          ? taps.total
          : MIN (lround ((at + 1) * unit) - origin, taps.total);

      if (due <= 0)
        continue;
      if (taps.count == 0)
        taps.first = at;
      weights[taps.count++] = due - given;
      given = due;
    }
    weights += taps.count;
    all[i] = taps;
  }
  return all;
}
