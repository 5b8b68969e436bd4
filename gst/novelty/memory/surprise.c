/* SPDX-License-Identifier: LGPL-2.1-or-later */

#include "surprise.h"
#include "clipping.h"
#include "levels.h"
#include "vision/logarithm.h"

#include <math.h>
#include <string.h>

/* Sigmas, in cells. An object mismatches more than what lies round it; a shift
 * of viewpoint or of light mismatches over a wide area. */
#define CENTRE 0.8f
#define SURROUND 2.5f

/* The weights of the logarithms, against 1 for the centre's. */
#define SURROUND_WEIGHT 0.7f
#define USUAL_WEIGHT 0.5f
#define OBJECTNESS_WEIGHT 0.3f
/* Things never seen come into view at the border. */
#define BORDER_WEIGHT 0.8f

/* A mismatch this small, plus this share of the usual one, means nothing. */
#define LEAST_MISMATCH 7.f
#define LEAST_SHARE 0.1f

/* The places that a thing must be in for its absence to count. */
#define WITNESSES 3u
/* One view explains less than many places do, so absence counts for this much,
 * and for more as the place gets surer and the thing more like an object. */
#define ABSENCE_WEIGHT 0.15f
#define ABSENT_OBJECT_WEIGHT 0.7f

/* A view lines up with a place to within this many cells. The place is sure
 * from the first share of the view that does, and certain from the second. */
#define ALIGNED 0.35f
#define SURE 0.4f
#define CERTAIN 0.8f

/* This share of the view at least is taken to hold nothing new. */
#define CALM_SHARE 0.35f
/* And this share to be neither hidden by something large nor washed out. */
#define BEST_SHARE 0.15f

/* A network's features are sought in this many places. Long vectors all lie at
 * much the same distance, so their logarithm weighs more. */
#define LEARNED_PLACES 12u
#define LEARNED_WEIGHT 2.2f
#define LEARNED_BORDER_WEIGHT 1.f
#define LEAST_LEARNED_MISMATCH 8.f
/* The share of the other evidence that they replace. */
#define LEARNED_SHARE 0.5f

void
novelty_surprise_init (NoveltySurprise *self, const NoveltyPlaces *places)
{
  const NoveltyShape *shape = &places->memory->shape;
  gsize cells = places->cells;
  gfloat *fields = g_new (gfloat, 7 * cells);
  NoveltyOrigin *origins = g_new (NoveltyOrigin, 2 * cells);
  NoveltyShape matched = *shape;

  /* Hand-made planes are sharper, so where there are any they match alone. */
  if (shape->n_learned < shape->length)
    matched.length -= shape->n_learned;
  *self = (NoveltySurprise){
    .mismatch = fields,
    .excess = fields + cells,
    .surprise = fields + 2 * cells,
    .usual = fields + 3 * cells,
    .centre = fields + 4 * cells,
    .surround = fields + 5 * cells,
    .scratch = fields + 6 * cells,
    .origins = origins,
    .reverse_origins = origins + cells,
    .places = places,
    .matcher = novelty_matcher_new (&matched),
    .matched = matched,
    .wide_matcher = shape->n_learned ? novelty_wide_matcher_new (shape) : NULL,
    .centre_blur = novelty_blur_new (shape->columns, shape->rows, CENTRE),
    .surround_blur = novelty_blur_new (shape->columns, shape->rows, SURROUND),
    .ignored = g_malloc0 (cells),
    .levelled = g_malloc (cells * shape->length),
  };
}

void
novelty_surprise_clear (NoveltySurprise *self)
{
  g_free (self->mismatch);
  g_free (self->origins);
  novelty_matcher_free (self->matcher);
  g_clear_pointer (&self->wide_matcher, novelty_wide_matcher_free);
  novelty_blur_free (self->centre_blur);
  novelty_blur_free (self->surround_blur);
  g_clear_pointer (&self->ignore, novelty_ignore_unref);
  g_free (self->ignored);
  g_free (self->levelled);
}

void
novelty_surprise_set_ignore (NoveltySurprise *self, NoveltyIgnore *ignore)
{
  const NoveltyShape *shape = &self->places->memory->shape;

  if (ignore == self->ignore)
    return;
  g_clear_pointer (&self->ignore, novelty_ignore_unref);
  self->ignore = ignore ? novelty_ignore_ref (ignore) : NULL;
  for (guint cell = 0; cell < self->places->cells; cell++) {
    NoveltyBox box = novelty_box_of_cell (cell, shape->columns, shape->rows);

    self->ignored[cell] = ignore && novelty_ignore_covers (ignore, &box);
  }
}

static gfloat
quantile (NoveltySurprise *self, const gfloat *field, gfloat share)
{
  gsize count = 0;

  for (gsize i = 0; i < self->places->cells; i++) {
    self->scratch[count] = field[i];
    count += !self->ignored[i];
  }
  return count ? novelty_quantile (self->scratch, count, share) : 0;
}

/* Where something was taken away, the view shows what is all round it, which
 * matches well. So look for the nearest places' cells in the view too. */
static void
add_absences (NoveltySurprise *self, const guint8 *values,
    const NoveltyNeighbour *nearest, guint count, gfloat sure)
{
  const NoveltyPlaces *places = self->places;
  const guint8 *objectness =
      novelty_place_cells (places, nearest[0].node).objectness;
  gfloat *absence = self->centre, *other = self->surround;

  for (guint v = 0; v < MIN (count, WITNESSES); v++) {
    novelty_matcher_search (self->matcher,
        novelty_place_cells (places, nearest[v].node).values, &values, 1,
        sure * sure, v ? other : absence, self->reverse_origins);
    if (v == 0)
      continue;
    /* Each place saw the thing from a little further along. */
    novelty_widen (other, self->scratch, places->memory->shape.columns,
        places->memory->shape.rows);
    for (gsize i = 0; i < places->cells; i++)
      absence[i] = MIN (absence[i], other[i]);
  }
  for (gsize i = 0; i < places->cells; i++) {
    gfloat weight = ABSENCE_WEIGHT + sure / 2 +
        ABSENT_OBJECT_WEIGHT * (gfloat) objectness[i] / 255;

    self->mismatch[i] = MAX (self->mismatch[i], MIN (weight, 1) * absence[i]);
  }
}

/* The nearest places say what is usual at this position, and the cell that
 * matched says it for things that look like this. */
static void
gather_usual (
    NoveltySurprise *self, const NoveltyNeighbour *nearest, guint count)
{
  gsize cells = self->places->cells;
  gfloat *restrict usual = self->usual, matched = 0.5f,
                   each = (1 - matched) / (gfloat) count;

  for (gsize i = 0; i < cells; i++)
    usual[i] = matched *
        (gfloat) novelty_place_usual (
            nearest[self->origins[i].view].node)[self->origins[i].cell];
  for (guint v = 0; v < count; v++) {
    const guint8 *own = novelty_place_usual (nearest[v].node);

    for (gsize i = 0; i < cells; i++)
      usual[i] += each * (gfloat) own[i];
  }
  novelty_blur_apply (self->centre_blur, usual, usual);
}

/* A cell sees a little beyond its edges, so what happens in an ignored cell
 * shows more faintly in those beside it. */
static void
silence_ignored (NoveltySurprise *self, gfloat *mismatch, gfloat typical)
{
  const NoveltyShape *shape = &self->places->memory->shape;
  gint columns = (gint) shape->columns, rows = (gint) shape->rows;

  memcpy (self->scratch, mismatch, self->places->cells * sizeof (gfloat));
  for (gint cell = 0; cell < columns * rows; cell++) {
    gint column = cell % columns, row = cell / columns;

    if (!self->ignored[cell])
      continue;
    for (gint y = MAX (row - 2, 0); y <= MIN (row + 2, rows - 1); y++) {
      for (gint x = MAX (column - 2, 0); x <= MIN (column + 2, columns - 1);
           x++) {
        gint other = y * columns + x,
             apart = MAX (ABS (y - row), ABS (x - column));

        if (self->scratch[other] * (gfloat) apart <= self->scratch[cell])
          mismatch[other] = MIN (mismatch[other], typical);
      }
    }
  }
}

static void
combine (NoveltySurprise *self, const guint8 *objectness)
{
  gsize cells = self->places->cells;
  const gfloat *coverage = novelty_blur_get_coverage (self->centre_blur);
  gfloat least = LEAST_MISMATCH + LEAST_SHARE * self->typical_usual;

  novelty_blur_apply (self->centre_blur, self->centre, self->mismatch);
  novelty_blur_apply (self->surround_blur, self->surround, self->mismatch);

  /* Each is taken against the calm part: a view that fits badly all over, as
   * after a change of light, surprises nowhere. */
  gfloat centre = 1 / (quantile (self, self->centre, CALM_SHARE) + least);
  gfloat usual = 1 / (self->typical_usual + least);

  NOVELTY_INDEPENDENT
  for (gsize i = 0; i < cells; i++) {
    gfloat tolerance = (self->usual[i] + least) * usual;

    self->excess[i] = (self->mismatch[i] + least) * centre / sqrtf (tolerance);
    self->surprise[i] = novelty_log ((self->centre[i] + least) * centre) -
        SURROUND_WEIGHT * novelty_log ((self->surround[i] + least) * centre) -
        USUAL_WEIGHT * novelty_log (tolerance) +
        BORDER_WEIGHT * novelty_log (coverage[i]);
  }
  for (gsize i = 0; i < cells; i++)
    self->scratch[i] = (gfloat) (objectness[i] + 1) / 128;
  novelty_blur_apply (self->centre_blur, self->scratch, self->scratch);
  for (gsize i = 0; i < cells; i++)
    self->surprise[i] += OBJECTNESS_WEIGHT * novelty_log (self->scratch[i]);
}

/* A network sees far beyond each cell, which only blurs what a view that lines
 * up with its place shows clearly. So it counts as far as the place is unsure.
 */
static void
add_learned (NoveltySurprise *self, const guint8 *values,
    const guint8 *const *views, guint count)
{
  const gfloat *coverage = novelty_blur_get_coverage (self->centre_blur);
  gfloat *centre = self->centre, *surround = self->surround,
         unsure = 1 - self->sureness, least = LEAST_LEARNED_MISMATCH;

  novelty_wide_matcher_search (
      self->wide_matcher, values, views, MIN (count, LEARNED_PLACES), centre);
  if (self->ignore)
    silence_ignored (self, centre, quantile (self, centre, 0.5f));
  novelty_blur_apply (self->surround_blur, surround, centre);
  novelty_blur_apply (self->centre_blur, centre, centre);

  gfloat calm = quantile (self, centre, CALM_SHARE) + least;

  for (gsize i = 0; i < self->places->cells; i++) {
    gfloat contrast = novelty_log ((centre[i] + least) / calm) -
        SURROUND_WEIGHT * novelty_log ((surround[i] + least) / calm);

    self->surprise[i] += unsure *
        (LEARNED_WEIGHT * contrast +
            LEARNED_BORDER_WEIGHT * novelty_log (coverage[i]) -
            LEARNED_SHARE * self->surprise[i]);
  }
}

static gfloat
find_peak (NoveltySurprise *self)
{
  gfloat peak = -INFINITY;

  for (gsize i = 0; i < self->places->cells; i++) {
    self->surprise[i] = self->ignored[i] ? -INFINITY : self->surprise[i];
    peak = MAX (peak, self->surprise[i]);
  }
  return peak;
}

gfloat
novelty_surprise_measure (NoveltySurprise *self, const NoveltyCells *cells,
    const NoveltyNeighbour *nearest, guint count)
{
  const guint8 *views[NOVELTY_MATCHER_MAX_VIEWS] = { NULL };

  g_assert (count > 0);
  for (guint v = 0; v < count; v++)
    views[v] = novelty_place_cells (self->places, nearest[v].node).values;

  const guint8 *values = self->levelled;
  NoveltyCells place = novelty_place_cells (self->places, nearest[0].node);

  novelty_match_levels (&self->matched, self->levelled, cells, &place);

  /* The better the view lines up with a place, the less a cell may wander. */
  self->alignment =
      novelty_matcher_alignment (self->matcher, values, views[0], ALIGNED, 0);
  gfloat sure = self->sureness =
      CLAMP ((self->alignment - SURE) / (CERTAIN - SURE), 0, 1);

  novelty_matcher_search (self->matcher, values, views, count, sure * sure,
      self->mismatch, self->origins);
  add_absences (self, values, nearest, count, sure);
  gather_usual (self, nearest, count);
  self->best_mismatch = quantile (self, self->mismatch, BEST_SHARE);
  novelty_excuse_clipping (&self->places->memory->shape, self->mismatch,
      self->best_mismatch, cells->brightness, place.brightness);
  self->typical_mismatch = quantile (self, self->mismatch, 0.5f);
  self->typical_usual = quantile (self, self->usual, 0.5f);
  if (self->ignore)
    silence_ignored (self, self->mismatch, self->typical_mismatch);
  combine (self, cells->objectness);
  if (self->wide_matcher && sure < 1)
    add_learned (self, cells->values, views, count);
  return find_peak (self);
}
