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

/* A peak must beat the neighbours before it and equal those after it, so that a
 * plateau counts once. */
NOVELTY_VECTORISED static void
find_peaks (
    Peaks *peaks, const gint16 *at, gssize stride, gint16 least, gssize length)
{
  const gint16 *above = at - stride, *below = at + stride;
  guint32 sum = 0;
  guint16 count = 0;

  for (gssize i = 0; i < length; i++) {
    gint16 before = novelty_max16 (novelty_max16 (above[i - 1], above[i]),
        novelty_max16 (above[i + 1], at[i - 1]));
    gint16 after = novelty_max16 (novelty_max16 (at[i + 1], below[i - 1]),
        novelty_max16 (below[i], below[i + 1]));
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
  Peaks peaks = { 0 };

  if (top < MAX (faintest, 1))
    return (NoveltyRating){ top, 0 };

  for (gssize at = 0; at < span; at += STRETCH)
    find_peaks (&peaks, map->data + at, map->stride,
        (gint16) (top / PEAK_DIVISOR), MIN (STRETCH, span - at));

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
