/* SPDX-License-Identifier: LGPL-2.1-or-later */

#include "evidence.h"

#include <math.h>

/* The chances that a view hides the query, and that something else passes for
 * it, fall as these powers of its detail. */
#define MISS_POWER 2.0
#define MISTAKE_POWER 5.0
/* A band counts this much less than the next towards the one in question. */
#define BAND_FALL 0.25
/* An arm further above the mean may be the query, and is clipped to this. */
#define OUTLIER 2.0

/* From the made-up covers of tests/check/bandit/matching.c. They deviate by
 * 0.03, but real ones share more than their layout. */
const NoveltyCue novelty_picture_cue = { .mean = 0.175,
  .mean_spread = 0.03,
  .drift = 0,
  .spread = 0.04,
  .firmness = 6,
  .gain = 7,
  .ceiling = 10 };

/* Any network may be upstream, so nearly all is left to the scene. */
const NoveltyCue novelty_embedding_cue = { .mean = 0.5,
  .mean_spread = 0.25,
  .drift = 0.05,
  .spread = 0.1,
  .firmness = 2,
  .gain = 1,
  .ceiling = 3 };

static gdouble
octaves_of (gdouble detail)
{
  return log2 (fmax (detail / NOVELTY_SMUDGE, 1));
}

static gint
band_of (gdouble detail)
{
  return MIN ((gint) (2 * octaves_of (detail)), NOVELTY_BANDS - 1);
}

void
novelty_tally_add (NoveltyTally *tally, gdouble similarity, gdouble detail)
{
  gint band = band_of (detail);

  tally->sum[band] += similarity;
  tally->count[band]++;
  tally->detail = fmax (tally->detail, detail);
}

/* The similarity in and near @band. Sets *@gap to how far off it was taken. */
static gdouble
similarity_at (const NoveltyTally *tally, gint band, gdouble *gap)
{
  gdouble sum = 0, gaps = 0, weights = 0;

  for (gint i = 0; i < NOVELTY_BANDS; i++)
    if (tally->count[i]) {
      gdouble weight = pow (BAND_FALL, ABS (i - band));

      sum += weight * tally->sum[i] / tally->count[i];
      gaps += weight * ABS (i - band);
      weights += weight;
    }
  *gap = gaps / weights;
  return sum / weights;
}

/* By how many deviations @arm stands above the others, most or all of which are
 * not the query. */
static gdouble
stand_out (
    const NoveltyCue *cue, const NoveltyTally *tallies, guint count, guint arm)
{
  gint band = band_of (tallies[arm].detail);
  gdouble highest = cue->mean + OUTLIER * hypot (cue->spread, cue->mean_spread);
  gdouble prior = pow (cue->spread / cue->mean_spread, 2);
  gdouble weights = prior, sum = prior * cue->mean;
  gdouble squares = prior * cue->mean * cue->mean, gap;

  for (guint i = 0; i < count; i++)
    if (i != arm && tallies[i].detail > 0) {
      gdouble value = fmin (similarity_at (&tallies[i], band, &gap), highest);
      gdouble weight = 1 / (1 + pow (cue->drift * gap / cue->spread, 2));

      weights += weight;
      sum += weight * value;
      squares += weight * value * value;
    }

  gdouble mean = sum / weights;
  gdouble variance =
      (cue->firmness * cue->spread * cue->spread + squares - sum * mean) /
      (cue->firmness + weights - prior);

  return (similarity_at (&tallies[arm], band, &gap) - mean) /
      sqrt (variance * (1 + 1 / weights));
}

/* A best of many fits has Gumbel's distribution, whose long tail allows for
 * lookalikes. This one has mean 0 and deviation 1. */
static gdouble
log_gumbel (gdouble z)
{
  const gdouble rate = G_PI / sqrt (6), euler = 0.5772;
  gdouble t = rate * z + euler;

  return log (rate) - t - exp (-t);
}

gdouble
novelty_weigh (
    const NoveltyCue *cue, const NoveltyTally *tallies, guint count, guint arm)
{
  if (tallies[arm].detail <= 0)
    return 0;

  /* Both clips keep the ratio from turning round in the tails. */
  gdouble z = fmax (stand_out (cue, tallies, count, arm), -0.5);
  gdouble expected =
      fmin (cue->gain * octaves_of (tallies[arm].detail), cue->ceiling);
  gdouble spread = 1 + expected / 4, short_by = fmin (z - expected, 0) / spread;

  return -short_by * short_by / 2 - log (spread * sqrt (2 * G_PI)) -
      log_gumbel (z);
}

gdouble
novelty_limit_evidence (gdouble evidence, gdouble detail)
{
  gdouble nats = octaves_of (detail) * G_LN2;
  gdouble miss = exp (-MISS_POWER * nats),
          mistake = exp (-MISTAKE_POWER * nats);
  gdouble ratio = exp (CLAMP (evidence, -30, 30));

  return log (miss + (1 - miss) * ratio / (1 - mistake + mistake * ratio));
}
