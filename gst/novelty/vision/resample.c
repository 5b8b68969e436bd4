/* SPDX-License-Identifier: LGPL-2.1-or-later */

#include "resample.h"
#include "simd.h"

#include <string.h>

/* A cache line of each row at a time, whose sums stay in registers. */
#define PAIRS 32
#define LINE (2 * PAIRS)
#define PREFETCH_BYTES 2048
#define LOW_BYTE (G_BYTE_ORDER == G_BIG_ENDIAN)

NOVELTY_INLINE guint16
load_pair (const guint8 *row, gssize pair)
{
  guint16 both;

  memcpy (&both, row + 2 * pair, sizeof both);
  return both;
}

/* Bytes are added in pairs as they lie, which saves widening them. The sum of
 * the high bytes then tells how much of the pairs' sum is the low bytes'. */
NOVELTY_INLINE void
sum_line (guint16 *restrict sum, const guint8 *restrict top, gssize stride,
    const guint16 weights[3], gint count, gssize ahead)
{
  const guint8 *bottom = top + (count - 1) * stride;
  guint16 pairs[PAIRS] = { 0 }, highs[PAIRS] = { 0 };

  /* The processor does not foresee so many rows, so ask for what is next. */
  __builtin_prefetch (top + ahead);
  __builtin_prefetch (bottom + ahead);
  for (gint y = 1; y < count - 1; y++) {
    __builtin_prefetch (top + y * stride + ahead);
    for (gint x = 0; x < PAIRS; x++) {
      pairs[x] += load_pair (top + y * stride, x);
      highs[x] += load_pair (top + y * stride, x) >> 8;
    }
  }
  for (gssize x = 0; x < PAIRS; x++) {
    guint16 first = load_pair (top, x), last = load_pair (bottom, x);
    guint16 pair = weights[0] * (guint) first + weights[1] * (guint) pairs[x] +
        weights[2] * (guint) last;
    guint16 high = weights[0] * (first >> 8) + weights[1] * highs[x] +
        weights[2] * (last >> 8);

    sum[2 * x + LOW_BYTE] = pair - (high << 8);
    sum[2 * x + !LOW_BYTE] = high;
  }
}

NOVELTY_VECTORISED static void
sum_by_lines (guint16 *sum, const guint8 *top, gssize stride,
    const NoveltyTaps *taps, gint length)
{
  const gint count = taps->count, lead = MIN (length, PREFETCH_BYTES);
  const guint16 weights[3] = { taps->weights[0], taps->weights[1],
    taps->weights[count - 1] };

  /* The last line overlaps the one before, to end with the row. */
  for (gint x = 0; x < length; x += LINE) {
    gint start = MIN (x, length - LINE);
    gssize ahead = x + lead < length ? lead : count * stride + lead - length;

    sum_line (sum + start, top + start, stride, weights, count, ahead);
  }
}

NOVELTY_VECTORISED static void
sum_by_rows (guint16 *restrict sum, const guint8 *restrict top, gssize stride,
    const NoveltyTaps *taps, gint length)
{
  for (gint y = 0; y < taps->count; y++) {
    guint16 weight = taps->weights[y];

    for (gint x = 0; x < length; x++)
      sum[x] = (y ? sum[x] : 0) + weight * top[y * stride + x];
  }
}

void
novelty_sum_rows (guint16 *sum, const guint8 *plane, gssize stride,
    const NoveltyTaps *taps, gint length)
{
  const guint8 *top = plane + taps->first * stride;

  if (taps->count > 2 && length >= LINE)
    sum_by_lines (sum, top, stride, taps, length);
  else
    sum_by_rows (sum, top, stride, taps, length);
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

      /* Unrolled, this would be left to scalar code. */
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
