/* SPDX-License-Identifier: LGPL-2.1-or-later */

/* The default memory: it judges each cell by what is usual at this place. */

#include "blobs.h"
#include "patchwork.h"
#include "rehearsal.h"

#include <math.h>
#include <string.h>

/* Times, in milliseconds of learning. */
#define GROWTH_INTERVAL 90u /* at most one place grows in this time */
#define SAMPLE_INTERVAL 700u

/* A view further than this from every gist is a new place. */
#define RADIUS 500u
/* So is one with more surprise than this anywhere. */
#define GROWTH_SURPRISE 0.4f
/* A still scene is sampled until this many places show how it varies. */
#define SAMPLES 6u
/* Two views whose gists correlate this well are of a still scene. */
#define STILL_LIKENESS 0.99f

/* The threshold lies this far above the surprise that nine tenths of the
 * learning footage stayed under, within these bounds. */
#define MARGIN 0.18f
#define LOWEST_THRESHOLD 0.45f
#define HIGHEST_THRESHOLD 0.8f
/* A still scene shows too little of how it varies with a tremor or a cloud, so
 * the lower bound rises by this where the view lines up with its place. */
#define STILL_MARGIN 0.22f

/* A view that correlates with a place's gist this well is known, and so is one
 * that lines up with it this far, round something large. Any other is unknown
 * if it mismatches this many times more than usual, plus its likeness.
 */
#define KNOWN_LIKENESS 0.78f
#define KNOWN_ALIGNMENT 0.15f
#define MOST_MISMATCH 1.05f
/* Whatever its layout, nothing would stand out in a view whose best part
 * mismatches this much and this many times more than usual. */
#define BLINDING_MISMATCH 19.f
#define BLINDING_RATIO 1.6f
/* Once lost, a view must fit this much better. */
#define FOUND_AGAIN 0.9f

/* The camera has moved if less than this share of the view lies within MOVE
 * cells of where it was, noise aside. */
#define UNMOVED_SHARE 0.3f
#define MOVE 0.7f
#define SENSOR_NOISE 10.f

/* A view has come back if the places since its last visit are on average this
 * many times further from it. */
#define DETOUR 2.0

/* Gists that inspection compares a second, so a long route costs no more. */
#define SCAN_RATE 60000

typedef struct
{
  NoveltyMemory parent;
  NoveltyPlaces places;
  NoveltySurprise surprise;
  NoveltyRehearsal rehearsal;
  gdouble clock; /* seconds of learning */
  gfloat threshold;
  gboolean calibrated;

  guint8 *gist, *absorbed_gist, *anchor;
  NoveltyNeighbour nearest[NOVELTY_MATCHER_MAX_VIEWS];
  guint n_nearest;
  gboolean lost;

  NoveltyNode *current;
  guint64 last_step, last_growth;
  gboolean returned;
  gboolean shares_file;
  gboolean absorbing; /* whether the latest places were absorbed, not learnt */
} PlaceMemory;

static guint64
now (const PlaceMemory *self)
{
  return (guint64) llrint (self->clock * 1000);
}

static gboolean
consolidate (NoveltyMemory *memory)
{
  PlaceMemory *self = (PlaceMemory *) memory;
  gboolean worked = FALSE;

  while (novelty_rehearse_next (&self->rehearsal))
    worked = TRUE;
  self->calibrated = FALSE;
  return worked;
}

static gfloat
get_threshold (PlaceMemory *self)
{
  if (!self->calibrated)
    self->threshold =
        fminf (novelty_rehearsal_get_usual_peak (&self->rehearsal) + MARGIN,
            HIGHEST_THRESHOLD);
  self->calibrated = TRUE;
  return fmaxf (self->threshold,
      LOWEST_THRESHOLD + STILL_MARGIN * self->surprise.sureness);
}

/* Whether the last scan's view was seen before, with others in between. */
static gboolean
has_returned (const PlaceMemory *self)
{
  const NoveltyPlaces *places = &self->places;
  NoveltyNeighbour before;
  guint64 between = 0, count = 0;

  if (!novelty_places_pick (places, &before, 1, now (self), NOVELTY_VISIT))
    return FALSE;
  for (guint n = 0; n < places->stamps->len; n++) {
    if (g_array_index (places->stamps, guint64, n) >
        novelty_place (before.node)->stamp) {
      between += g_array_index (places->distances, guint, n);
      count++;
    }
  }
  return (gdouble) between >
      DETOUR * (gdouble) (count * MAX (before.distance, RADIUS));
}

static gboolean
has_moved (PlaceMemory *self, const guint8 *values)
{
  gboolean moved = self->anchor &&
      novelty_matcher_alignment (self->surprise.matcher, values, self->anchor,
          MOVE, SENSOR_NOISE) < UNMOVED_SHARE;
  gsize size = self->places.cells * self->parent.shape.length;

  if (!self->anchor || moved) {
    self->anchor = g_realloc (self->anchor, size);
    memcpy (self->anchor, values, size);
  }
  return moved;
}

/* Takes a step of the network from the last scan, for the view that it was of.
 */
static void
step (PlaceMemory *self, const NoveltyMemorySettings *settings,
    const NoveltyCells *cells, gboolean grow)
{
  NoveltyPlaces *places = &self->places;
  NoveltyNeighbour nearest;

  if (grow && novelty_places_make_room (places, settings->max_bytes)) {
    self->current = NULL;
    novelty_places_scan (places, self->gist);
  }
  self->n_nearest = 0;

  gboolean known = novelty_places_pick (places, &nearest, 1, 0, 0);

  self->current = novelty_places_learn (places, cells, self->gist, now (self),
      known ? &nearest : NULL, self->current, grow);
  self->last_step = now (self);
  if (grow) {
    self->last_growth = now (self);
    novelty_rehearse (&self->rehearsal, self->current);
  }
}

static void
learn (NoveltyMemory *memory, const NoveltyMemorySettings *settings,
    const NoveltyView *view, NoveltyJudgement *judgement)
{
  PlaceMemory *self = (PlaceMemory *) memory;
  gdouble elapsed = CLAMP (view->elapsed, 0.001, 10);
  gboolean busy = FALSE;

  /* One copy now, or the file's contents would stay in memory as well. */
  for (guint n = 0; self->shares_file && n < memory->gwr.nodes->len; n++)
    novelty_node_edit (novelty_gwr_node (&memory->gwr, n));
  self->shares_file = FALSE;
  self->absorbing = FALSE;
  self->clock += elapsed;
  novelty_surprise_set_ignore (&self->surprise, settings->ignore);

  if (!self->current || now (self) - self->last_step >= GROWTH_INTERVAL) {
    novelty_places_make_gist (&self->places, self->gist, view->cells.values);
    novelty_places_scan (&self->places, self->gist);

    guint count = novelty_places_pick (
        &self->places, self->nearest, NOVELTY_NEAREST, 0, 0);

    self->returned = has_returned (self);
    judgement->moved = has_moved (self, view->cells.values);
    judgement->grew = count == 0 || self->nearest[0].distance > RADIUS;
    /* A small thing hardly shows in the gist. */
    judgement->stirred = !judgement->grew &&
        novelty_surprise_measure (&self->surprise, &view->cells, self->nearest,
            count) > GROWTH_SURPRISE;

    gboolean sample =
        (count < SAMPLES || self->nearest[SAMPLES - 1].distance > RADIUS) &&
        now (self) - self->last_growth >= SAMPLE_INTERVAL;

    step (self, settings, &view->cells,
        judgement->grew || judgement->stirred || sample);
    busy = elapsed * 1000 < GROWTH_INTERVAL;
  }
  if (!busy)
    novelty_rehearse_next (&self->rehearsal);

  NoveltyPlace *place = novelty_node_edit (self->current);

  place->dwell = MIN (place->dwell + (guint64) (elapsed * 1000), G_MAXUINT32);
  self->calibrated = FALSE;
  judgement->habituation = self->current->habituation;
  judgement->returned = self->returned;
}

/* A view is unknown if its cells fit worse than usual and its layout is that of
 * no place. A change of light does only the first, a detour only the second. */
static gboolean
is_lost (const PlaceMemory *self)
{
  const NoveltySurprise *surprise = &self->surprise;
  gfloat likeness = 0;

  for (guint i = 0; i < MIN (self->n_nearest, 4); i++)
    likeness = fmaxf (likeness,
        novelty_places_correlate (&self->places, self->gist,
            novelty_place_gist (&self->places, self->nearest[i].node)));
  gfloat slack = self->lost ? FOUND_AGAIN : 1;

  if (surprise->best_mismatch > slack *
          fmaxf (BLINDING_MISMATCH, BLINDING_RATIO * surprise->typical_usual))
    return TRUE;
  return likeness < KNOWN_LIKENESS && surprise->alignment < KNOWN_ALIGNMENT &&
      surprise->typical_mismatch >
      slack * (MOST_MISMATCH + likeness) * (surprise->typical_usual + 2);
}

static void
inspect (NoveltyMemory *memory, const NoveltyMemorySettings *settings,
    const NoveltyView *view, NoveltyJudgement *judgement)
{
  PlaceMemory *self = (PlaceMemory *) memory;
  NoveltyPlaces *places = &self->places;
  gfloat *evidence = self->surprise.surprise;

  novelty_places_make_gist (places, self->gist, view->cells.values);
  novelty_places_scan_some (places, self->gist,
      (guint) (CLAMP (view->elapsed, 0.01, 1000) * SCAN_RATE), self->nearest,
      self->lost ? 0 : self->n_nearest);
  /* A thing that is being absorbed must stay novel to the end of this visit, or
   * the views that follow would be missed, and alert on the next lap. */
  self->clock += self->absorbing ? MIN (view->elapsed, 10) : 0;
  self->n_nearest = novelty_places_pick (places, self->nearest, NOVELTY_NEAREST,
      now (self), self->absorbing ? NOVELTY_VISIT : 0);
  if (self->n_nearest == 0)
    self->n_nearest =
        novelty_places_pick (places, self->nearest, NOVELTY_NEAREST, 0, 0);
  novelty_surprise_set_ignore (&self->surprise, settings->ignore);
  novelty_surprise_measure (
      &self->surprise, &view->cells, self->nearest, self->n_nearest);

  gfloat threshold =
      get_threshold (self) - novelty_memory_sensitivity_bias (settings);

  for (gsize i = 0; i < places->cells; i++)
    evidence[i] -= threshold;
  novelty_find_blobs (judgement->candidates, evidence, self->surprise.excess,
      memory->shape.columns, memory->shape.rows);

  judgement->lost = self->lost = is_lost (self);
  judgement->moved = has_moved (self, view->cells.values);
  judgement->evidence = evidence;
  judgement->habituation = self->nearest[0].node->habituation;
  judgement->n_places = MIN (self->n_nearest, NOVELTY_NEAREST_PLACES);
  for (guint i = 0; i < judgement->n_places; i++)
    judgement->places[i] = novelty_place (self->nearest[i].node)->stamp;
}

static void
absorb (NoveltyMemory *memory, const NoveltyMemorySettings *settings,
    const NoveltyView *view, const NoveltyBox *box)
{
  PlaceMemory *self = (PlaceMemory *) memory;

  if (!self->absorbing)
    self->clock += NOVELTY_VISIT / 1000.0;
  self->absorbing = TRUE;

  /* As in learning, a still view needs only a few samples. */
  gboolean still = novelty_places_correlate (&self->places, self->gist,
                       self->absorbed_gist) > STILL_LIKENESS;

  if (now (self) - self->last_growth <
      (still ? SAMPLE_INTERVAL : GROWTH_INTERVAL))
    return;
  memcpy (self->absorbed_gist, self->gist, self->places.gist_size);

  NoveltyCells cells;
  g_autofree guint8 *planes = novelty_patchwork_new (
      &cells, &view->cells, box, &self->surprise, self->nearest);

  self->current = NULL;
  novelty_places_make_gist (&self->places, self->gist, cells.values);
  novelty_places_scan (&self->places, self->gist);
  step (self, settings, &cells, TRUE);
}

static gboolean
load (NoveltyMemory *memory, GVariantDict *model)
{
  PlaceMemory *self = (PlaceMemory *) memory;
  guint64 latest = 0;

  novelty_places_index (&self->places);
  for (guint n = 0; n < memory->gwr.nodes->len; n++)
    latest =
        MAX (latest, novelty_place (novelty_gwr_node (&memory->gwr, n))->stamp);
  /* Whatever is learnt next is another visit. */
  self->clock = (gdouble) latest / 1000 + NOVELTY_VISIT / 1000.0;
  self->shares_file = TRUE;
  return latest < (guint64) 1 << 50;
}

static void
finalize (NoveltyMemory *memory)
{
  PlaceMemory *self = (PlaceMemory *) memory;

  novelty_surprise_clear (&self->surprise);
  novelty_places_clear (&self->places);
  g_free (self->gist);
  g_free (self->absorbed_gist);
  g_free (self->anchor);
}

NoveltyMemory *
novelty_place_memory_new (const NoveltyShape *shape)
{
  static const NoveltyMemoryClass class = { .learn = learn,
    .inspect = inspect,
    .absorb = absorb,
    .consolidate = consolidate,
    .load = load,
    .finalize = finalize };
  PlaceMemory *self = g_new0 (PlaceMemory, 1);

  self->parent = (NoveltyMemory){ .class = &class, .shape = *shape };
  novelty_places_init (&self->places, &self->parent);
  novelty_surprise_init (&self->surprise, &self->places);
  self->rehearsal = (NoveltyRehearsal){ &self->places, &self->surprise, FALSE };
  self->gist = g_malloc (self->places.gist_size);
  self->absorbed_gist = g_malloc0 (self->places.gist_size);
  return &self->parent;
}
