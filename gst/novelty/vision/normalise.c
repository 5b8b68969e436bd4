/* SPDX-License-Identifier: LGPL-2.1-or-later */

#include "normalise.h"
#include "simd.h"
#include "visionorc.h"

#include <string.h>

/* Local maxima count from this fraction of the global one. */
#define PEAK_DIVISOR 10

/* N would erase a lone symmetrical object, as its corners are equal peaks. */
#define LEAST_WEIGHT 1e-6

/* So many values cannot overflow the counters of find_peaks(). */
#define STRETCH 32768

typedef struct
{
  guint64 sum, count;
} Peaks;

NOVELTY_INLINE gint16
greatest_of_four (const gint16 *at, const gssize offsets[4], gint sign)
{
  return novelty_max16 (
      novelty_max16 (at[sign * offsets[0]], at[sign * offsets[1]]),
      novelty_max16 (at[sign * offsets[2]], at[sign * offsets[3]]));
}

/* A peak must beat the neighbours before it and at least equal those after it,
 * so that a plateau counts once. Their offsets are an argument because Clang
 * does not vectorise the loop once it sees that they overlap. */
NOVELTY_VECTORISED static void
find_peaks (Peaks *peaks, const gint16 *at, const gssize offsets[4],
    gint16 least, gssize length)
{
  guint32 sum = 0;
  guint16 count = 0;

  for (gssize i = 0; i < length; i++) {
    gint16 before = greatest_of_four (at + i, offsets, -1);
    gint16 after = greatest_of_four (at + i, offsets, 1);
    gint16 bar =
        novelty_max16 (novelty_max16 (before, least), (gint16) (after - 1));
    guint16 mask = at[i] > bar ? G_MAXUINT16 : 0;

    sum += (guint16) (at[i] & mask);
    count -= mask;
  }
  peaks->sum += sum;
  peaks->count += count;
}

NoveltyRating
novelty_rate (NoveltyPlane *map, gint16 faintest)
{
  gint16 top = novelty_plane_isolate (map);
  gssize span = novelty_plane_span (map);
  const gssize offsets[] = { 1, map->stride - 1, map->stride, map->stride + 1 };
  Peaks peaks = { 0 };

  if (top < MAX (faintest, 1))
    return (NoveltyRating){ top, 0 };

  for (gssize at = 0; at < span; at += STRETCH)
    find_peaks (&peaks, map->data + at, offsets, (gint16) (top / PEAK_DIVISOR),
        MIN (STRETCH, span - at));

  gdouble others = peaks.count > 1
      ? (gdouble) (peaks.sum - top) / (gdouble) (peaks.count - 1)
      : 0;
  gdouble lead = 1 - others / top;

  return (NoveltyRating){ top, MAX (lead * lead, LEAST_WEIGHT) };
}

void
novelty_add_normalised (NoveltyPlane *sum, const NoveltyPlane *maps,
    const NoveltyRating *ratings, gint count)
{
  gssize span = novelty_plane_span (sum);
  gdouble total = 0;

  for (gint i = 0; i < count; i++)
    total += ratings[i].weight;

  memset (sum->data, 0, span * sizeof (gint16));
  for (gint i = 0; i < count; i++) {
    if (ratings[i].weight == 0)
      continue;

    /* Raising the map to the full 16 bits first keeps a faint one's detail. */
    gint gain = G_MAXUINT16 / ratings[i].top;
    gdouble share = ratings[i].weight / total * G_MAXINT16;

    novelty_orc_add_scaled (sum->data, maps[i].data, gain,
        (gint) (share * 65536 / (gain * ratings[i].top)), (gint) span);
  }
}
