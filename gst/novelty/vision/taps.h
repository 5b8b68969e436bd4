/* SPDX-License-Identifier: LGPL-2.1-or-later */

/* The weights of an area average along one axis. */

#pragma once

#include <glib.h>

/* The source samples that make one output sample. */
typedef struct
{
  gint first, count, total;
  const guint16 *weights;
} NoveltyTaps;

/* Where the outputs lie on the source, in source samples. */
typedef struct
{
  gint samples, outputs;
  gdouble start, step;
} NoveltyAxis;

/* Returns the taps of each output, in one block for g_free(). Their weights add
 * up to @total. With @level, they add up to between half of @total and @total,
 * so that whole samples weigh exactly alike however coarse the weights are. */
NoveltyTaps *novelty_taps_new (
    const NoveltyAxis *axis, gint total, gboolean level);
