/* SPDX-License-Identifier: LGPL-2.1-or-later */

#include "field.h"
#include "vision/simd.h"

#include <math.h>
#include <string.h>

struct _NoveltyBlur
{
  gssize columns, rows, radius;
  /* Rows lie @radius zeros apart, so that both passes run along one long row.
   */
  gssize stride, span, margin;
  gfloat *taps, *padded, *across, *down, *coverage;
};

NOVELTY_VECTORISED static void
blur_pass (const NoveltyBlur *blur, gfloat *restrict to,
    const gfloat *restrict from, gssize step)
{
  gssize span = blur->span;

  for (gssize i = 0; i < span; i++)
    to[i] = blur->taps[0] * from[i];
  for (gssize k = 1; k <= blur->radius; k++) {
    gfloat tap = blur->taps[k];

    for (gssize i = 0; i < span; i++)
      to[i] += tap * (from[i - k * step] + from[i + k * step]);
  }
}

void
novelty_blur_apply (NoveltyBlur *blur, gfloat *to, const gfloat *from)
{
  gssize columns = blur->columns;

  for (gssize y = 0; y < blur->rows; y++)
    memcpy (blur->padded + blur->margin + y * blur->stride, from + y * columns,
        columns * sizeof *from);
  blur_pass (blur, blur->across + blur->margin, blur->padded + blur->margin, 1);
  blur_pass (blur, blur->down, blur->across + blur->margin, blur->stride);
  for (gssize y = 0; y < blur->rows; y++)
    for (gssize x = 0; x < columns; x++)
      to[y * columns + x] =
          blur->down[y * blur->stride + x] / blur->coverage[y * columns + x];
}

NoveltyBlur *
novelty_blur_new (guint columns, guint rows, gfloat sigma)
{
  NoveltyBlur *blur = g_new (NoveltyBlur, 1);
  gssize radius = (gssize) ceilf (2.5f * sigma),
         cells = (gssize) columns * rows;
  gssize stride = columns + radius, span = rows * stride,
         margin = radius * stride;
  gfloat total = 0;

  *blur = (NoveltyBlur){ columns, rows, radius, stride, span, margin,
    .taps = g_new (gfloat, radius + 1),
    .padded = g_new0 (gfloat, span + 2 * margin),
    .across = g_new0 (gfloat, span + 2 * margin), .down = g_new (gfloat, span),
    .coverage = g_new (gfloat, cells) };
  for (gssize k = 0; k <= radius; k++) {
    blur->taps[k] = (gfloat) exp (-0.5 * (gdouble) (k * k) / sigma / sigma);
    total += k ? 2 * blur->taps[k] : blur->taps[k];
  }
  for (gssize k = 0; k <= radius; k++)
    blur->taps[k] /= total;

  for (gssize i = 0; i < cells; i++)
    blur->coverage[i] = 1;
  novelty_blur_apply (blur, blur->coverage, blur->coverage);
  return blur;
}

void
novelty_blur_free (NoveltyBlur *blur)
{
  g_free (blur->taps);
  g_free (blur->padded);
  g_free (blur->across);
  g_free (blur->down);
  g_free (blur->coverage);
  g_free (blur);
}

const gfloat *
novelty_blur_get_coverage (const NoveltyBlur *blur)
{
  return blur->coverage;
}

/* Hoare's selection. */
gfloat
novelty_quantile (gfloat *values, gsize count, gfloat share)
{
  gssize rank = (gssize) (share * (gfloat) (count - 1)), low = 0,
         high = (gssize) count - 1;

  while (low < high) {
    gfloat pivot = values[rank];
    gssize i = low, j = high;

    while (i <= j) {
      while (values[i] < pivot)
        i++;
      while (values[j] > pivot)
        j--;
      if (i <= j) {
        gfloat swapped = values[i];

        values[i++] = values[j];
        values[j--] = swapped;
      }
    }
    if (j < rank)
      low = i;
    if (rank < i)
      high = j;
  }
  return values[rank];
}

void
novelty_widen (gfloat *field, gfloat *scratch, gsize columns, gsize rows)
{
  gsize cells = columns * rows;

  for (gsize row = 0; row < cells; row += columns) {
    for (gsize i = row; i < row + columns; i++) {
      gfloat beside =
          MAX (field[i - (i > row)], field[i + (i + 1 < row + columns)]);

      scratch[i] = MAX (field[i], beside);
    }
  }
  for (gsize i = 0; i < cells; i++) {
    gfloat beside = MAX (scratch[i < columns ? i : i - columns],
        scratch[i + columns < cells ? i + columns : i]);

    field[i] = MAX (scratch[i], beside);
  }
}
