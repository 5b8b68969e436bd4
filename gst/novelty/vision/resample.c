/* SPDX-License-Identifier: LGPL-2.1-or-later */

#include "resample.h"
#include "simd.h"

#define ROWS_AT_ONCE 4

NOVELTY_INLINE void
add_rows (guint16 *restrict sum, const guint8 *restrict rows, gssize stride,
    const guint16 *restrict weights, gint count, gboolean first, gint length)
{
  for (gint x = 0; x < length; x++) {
    guint16 total = first ? 0 : sum[x];

    for (gint y = 0; y < count; y++)
      total += weights[y] * rows[y * stride + x];
    sum[x] = total;
  }
}

NOVELTY_VECTORISED static void
sum_rows (guint16 *sum, const guint8 *rows, gssize stride,
    const guint16 *weights, gint count, gint length)
{
  gint y = (count - 1) % ROWS_AT_ONCE + 1;

  /* The compiler vectorises only for a constant count. */
  if (y == 1)
    add_rows (sum, rows, stride, weights, 1, TRUE, length);
  else if (y == 2)
    add_rows (sum, rows, stride, weights, 2, TRUE, length);
  else if (y == 3)
    add_rows (sum, rows, stride, weights, 3, TRUE, length);
  else
    add_rows (sum, rows, stride, weights, ROWS_AT_ONCE, TRUE, length);
  for (; y < count; y += ROWS_AT_ONCE)
    add_rows (sum, rows + y * stride, stride, weights + y, ROWS_AT_ONCE, FALSE,
        length);
}

void
novelty_sum_rows (guint16 *sum, const guint8 *plane, gssize stride,
    const NoveltyTaps *taps, gint length)
{
  sum_rows (sum, plane + taps->first * stride, stride, taps->weights,
      taps->count, length);
}

NOVELTY_VECTORISED static void
band_from_rows (
    guint16 *restrict band, const guint16 *restrict rows, gssize length)
{
  for (gssize x = 0; x < length; x++)
    for (gint y = 0; y < NOVELTY_BAND; y++)
      band[x * NOVELTY_BAND + y] = rows[y * length + x];
}

void
novelty_band_from_rows (guint16 *band, const guint16 *rows, gint length)
{
  band_from_rows (band, rows, length);
}

NOVELTY_VECTORISED static void
sum_columns (guint16 *restrict sum, const guint16 *restrict band, gssize step,
    const NoveltyTaps *restrict taps, guint16 gain, gint length)
{
  for (gint x = 0; x < length; x++, sum += NOVELTY_BAND) {
    const guint16 *column = band + taps[x].first * step;
    guint16 total[NOVELTY_BAND] = { 0 };

    for (gint i = 0; i < taps[x].count; i++, column += step) {
      guint16 weight = taps[x].weights[i];

#pragma GCC unroll 1
      for (gint y = 0; y < NOVELTY_BAND; y++)
        total[y] += (guint32) column[y] * weight >> 16;
    }
#pragma GCC unroll 1
    for (gint y = 0; y < NOVELTY_BAND; y++)
      sum[y] = (guint32) total[y] * gain >> 16;
  }
}

void
novelty_sum_columns (guint16 *sum, const guint16 *band, gint step,
    const NoveltyTaps *taps, guint16 gain, gint length)
{
  sum_columns (sum, band, (gssize) step * NOVELTY_BAND, taps, gain, length);
}

NOVELTY_VECTORISED static void
band_to_rows (guint8 *restrict rows, const guint8 *restrict band, gssize length)
{
  NOVELTY_INDEPENDENT
  for (gssize x = 0; x < length; x++)
    for (gint y = 0; y < NOVELTY_BAND; y++)
      rows[y * length + x] = band[x * NOVELTY_BAND + y];
}

void
novelty_band_to_rows (guint8 *rows, const guint8 *band, gint length)
{
  band_to_rows (rows, band, length);
}
