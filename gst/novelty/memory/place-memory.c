/* SPDX-License-Identifier: LGPL-2.1-or-later */

/* The default memory: it judges each cell by what is usual at this place.
 *
 * Learning grows places, and rehearses each one: scores it against the others
 * as if it were new. That tells how much each cell varies between visits, and
 * how much surprise normal footage holds, which sets the threshold. */

#include "blobs.h"
#include "surprise.h"

#include <math.h>
#include <string.h>

/* The places that a view is compared with. */
#define NEAREST 20u

/* Times, in milliseconds of learning. */
#define GROWTH_INTERVAL 90u /* at most one place grows in this time */
#define VISIT 2000u /* places closer in time than this are one visit */
#define SAMPLE_INTERVAL 700u

/* A view further than this from every gist is a new place. */
#define RADIUS 500u
/* So is one with more surprise than this anywhere. */
#define GROWTH_SURPRISE 0.4f
/* A still scene is sampled until this many places show how it varies. */
#define SAMPLES 6u

/* The threshold lies this far above the surprise that nine tenths of the
 * learning footage stayed under, within these bounds. */
#define MARGIN 0.18f
#define LOWEST_THRESHOLD 0.45f
#define HIGHEST_THRESHOLD 0.8f

/* A view that correlates with a place's gist this well is known, and so is one
 * that lines up with it this far, round something large. Any other is unknown
 * if it mismatches this many times more than usual, plus its likeness.
 */
#define KNOWN_LIKENESS 0.78f
#define KNOWN_ALIGNMENT 0.15f
#define MOST_MISMATCH 1.05f
/* Once lost, a view must fit this much better. */
#define FOUND_AGAIN 0.9f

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
  gdouble clock; /* seconds of learning */
  gfloat threshold;
  gboolean calibrated;

  guint8 *gist, *anchor;
  NoveltyNeighbour nearest[NOVELTY_MATCHER_MAX_VIEWS];
  guint n_nearest;
  gboolean lost;

  NoveltyNode *current;
  guint64 last_step, last_growth;
  gboolean returned;
  guint next_rehearsal, n_stale;
  gboolean shares_file;
  gdouble since_absorbing;
} PlaceMemory;

static guint64
now (const PlaceMemory *self)
{
  return (guint64) llrint (self->clock * 1000);
}

static void
mark_stale (PlaceMemory *self, NoveltyNode *node)
{
  self->n_stale += !novelty_place (node)->stale;
  ((NoveltyPlace *) novelty_node_edit (node))->stale = TRUE;
}

static void
rehearse (PlaceMemory *self, NoveltyNode *node)
{
  NoveltyPlaces *places = &self->places;
  NoveltyPlace *place = novelty_node_edit (node);
  NoveltyNeighbour others[NOVELTY_MATCHER_MAX_VIEWS];
  guint8 *usual = (guint8 *) novelty_place_usual (node);

  self->n_stale -= place->stale != 0;
  place->stale = FALSE;
  novelty_places_scan (places, novelty_place_gist (places, node));

  guint count =
      novelty_places_pick (places, others, NEAREST, place->stamp, VISIT);

  if (count == 0)
    return;

  gfloat peak = novelty_surprise_measure (&self->surprise,
      novelty_place_values (places, node),
      novelty_place_objectness (places, node), others, count);

  place->peak = (gint16) (1000 * CLAMP (peak, -10, 10));
  place->witness = others[0].distance;
  novelty_blur_apply (self->surprise.centre_blur, self->surprise.mismatch,
      self->surprise.mismatch);
  for (gsize i = 0; i < places->cells; i++)
    usual[i] = (guint8) MIN (self->surprise.mismatch[i] + 0.5f, 255);
  self->calibrated = FALSE;

  /* Those that it explains better than anything did before. */
  for (guint i = 0; i < MIN (count, 4); i++)
    if (others[i].distance < novelty_place (others[i].node)->witness)
      mark_stale (self, others[i].node);
}

static gboolean
rehearse_next (PlaceMemory *self)
{
  const NoveltyGwr *gwr = &self->parent.gwr;

  for (guint tries = self->n_stale ? gwr->nodes->len : 0; tries > 0; tries--) {
    NoveltyNode *node =
        novelty_gwr_node (gwr, self->next_rehearsal++ % gwr->nodes->len);

    if (novelty_place (node)->stale) {
      rehearse (self, node);
      return TRUE;
    }
  }
  self->n_stale = 0;
  return FALSE;
}

static gboolean
consolidate (NoveltyMemory *memory)
{
  gboolean worked = FALSE;

  while (rehearse_next ((PlaceMemory *) memory))
    worked = TRUE;
  return worked;
}

static gfloat
get_threshold (PlaceMemory *self)
{
  const NoveltyGwr *gwr = &self->parent.gwr;
  /* Time spent at each hundredth of surprise. */
  guint64 spent[101] = { 0 }, total = 0, below = 0;
  guint level = 0;

  if (self->calibrated)
    return self->threshold;
  for (guint n = 0; n < gwr->nodes->len; n++) {
    const NoveltyPlace *place = novelty_place (novelty_gwr_node (gwr, n));

    spent[CLAMP (place->peak / 10, 0, 100)] += place->dwell;
    total += place->dwell;
  }
  while ((below += spent[level]) < total * 90u / 100)
    level++;
  self->threshold = CLAMP (
      (gfloat) level / 100 + MARGIN, LOWEST_THRESHOLD, HIGHEST_THRESHOLD);
  self->calibrated = TRUE;
  return self->threshold;
}

/* Whether the last scan's view was seen before, with others in between. */
static gboolean
has_returned (const PlaceMemory *self)
{
  const NoveltyPlaces *places = &self->places;
  NoveltyNeighbour before;
  guint64 between = 0, count = 0;

  if (!novelty_places_pick (places, &before, 1, now (self), VISIT))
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
      novelty_matcher_alignment (
          self->surprise.matcher, values, self->anchor, 0.7f) < 0.3f;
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
    const guint8 *values, const guint8 *objectness, gboolean grow)
{
  NoveltyPlaces *places = &self->places;
  NoveltyNeighbour nearest;

  if (grow && novelty_places_make_room (places, settings->max_bytes)) {
    self->current = NULL;
    novelty_places_scan (places, self->gist);
  }
  self->n_nearest = 0;

  gboolean known = novelty_places_pick (places, &nearest, 1, 0, 0);

  self->current = novelty_places_learn (places, values, objectness, self->gist,
      now (self), known ? &nearest : NULL, self->current, grow);
  self->last_step = now (self);
  if (grow) {
    self->last_growth = now (self);
    self->n_stale++;
    rehearse (self, self->current);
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
  self->clock += elapsed;
  novelty_surprise_set_ignore (&self->surprise, settings->ignore);

  if (!self->current || now (self) - self->last_step >= GROWTH_INTERVAL) {
    novelty_places_make_gist (&self->places, self->gist, view->values);
    novelty_places_scan (&self->places, self->gist);

    guint count =
        novelty_places_pick (&self->places, self->nearest, NEAREST, 0, 0);

    self->returned = has_returned (self);
    judgement->moved = has_moved (self, view->values);
    /* A small thing hardly shows in the gist. */
    judgement->grew = count == 0 || self->nearest[0].distance > RADIUS ||
        novelty_surprise_measure (&self->surprise, view->values,
            view->objectness, self->nearest, count) > GROWTH_SURPRISE;

    gboolean sample =
        (count < SAMPLES || self->nearest[SAMPLES - 1].distance > RADIUS) &&
        now (self) - self->last_growth >= SAMPLE_INTERVAL;

    step (self, settings, view->values, view->objectness,
        judgement->grew || sample);
    busy = elapsed * 1000 < GROWTH_INTERVAL;
  }
  if (!busy)
    rehearse_next (self);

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
  return likeness < KNOWN_LIKENESS && surprise->alignment < KNOWN_ALIGNMENT &&
      surprise->typical_mismatch > (self->lost ? FOUND_AGAIN : 1) *
          (MOST_MISMATCH + likeness) * (surprise->typical_usual + 2);
}

static void
inspect (NoveltyMemory *memory, const NoveltyMemorySettings *settings,
    const NoveltyView *view, NoveltyJudgement *judgement)
{
  PlaceMemory *self = (PlaceMemory *) memory;
  NoveltyPlaces *places = &self->places;
  gfloat *evidence = self->surprise.surprise;
  gfloat threshold =
      get_threshold (self) - novelty_memory_sensitivity_bias (settings);

  novelty_places_make_gist (places, self->gist, view->values);
  novelty_places_scan_some (places, self->gist,
      (guint) (CLAMP (view->elapsed, 0.01, 1000) * SCAN_RATE), self->nearest,
      self->lost ? 0 : self->n_nearest);
  self->n_nearest = novelty_places_pick (places, self->nearest, NEAREST, 0, 0);
  novelty_surprise_set_ignore (&self->surprise, settings->ignore);
  novelty_surprise_measure (&self->surprise, view->values, view->objectness,
      self->nearest, self->n_nearest);
  for (gsize i = 0; i < places->cells; i++)
    evidence[i] = evidence[i] - threshold;
  novelty_find_blobs (judgement->candidates, evidence, self->surprise.excess,
      memory->shape.columns, memory->shape.rows);

  self->since_absorbing += view->elapsed;
  judgement->lost = self->lost = is_lost (self);
  judgement->evidence = evidence;
  judgement->habituation = self->nearest[0].node->habituation;
  judgement->n_places = MIN (self->n_nearest, NOVELTY_NEAREST_PLACES);
  for (guint i = 0; i < judgement->n_places; i++)
    judgement->places[i] = novelty_place (self->nearest[i].node)->stamp;
}

/* Grows a place that is the view inside @box and its best matches elsewhere. */
static void
absorb (NoveltyMemory *memory, const NoveltyMemorySettings *settings,
    const NoveltyView *view, const NoveltyBox *box)
{
  PlaceMemory *self = (PlaceMemory *) memory;
  const NoveltyShape *shape = &memory->shape;
  gsize cells = self->places.cells;

  if (self->since_absorbing * 1000 < GROWTH_INTERVAL)
    return;

  /* A thing shows in the cells beside it too. */
  gfloat x = 1.5f / (gfloat) shape->columns, y = 1.5f / (gfloat) shape->rows;
  NoveltyBox reach = { box->left - x, box->top - y, box->right + x,
    box->bottom + y };
  g_autofree guint8 *values = g_malloc (cells * shape->length);

  for (gsize cell = 0; cell < cells; cell++) {
    NoveltyBox own = novelty_box_of_cell (cell, shape->columns, shape->rows);
    NoveltyOrigin origin = self->surprise.origins[cell];
    const guint8 *from = novelty_box_overlap (&own, &reach) > 0
        ? (const guint8 *) view->values + cell
        : novelty_place_values (
              &self->places, self->nearest[origin.view].node) +
            origin.cell;

    for (gsize c = 0; c < shape->length; c++)
      values[c * cells + cell] = from[c * cells];
  }

  self->clock += self->since_absorbing;
  self->since_absorbing = 0;
  self->current = NULL;
  novelty_places_make_gist (&self->places, self->gist, values);
  novelty_places_scan (&self->places, self->gist);
  step (self, settings, values, view->objectness, TRUE);
}

static gboolean
load (NoveltyMemory *memory, GVariantDict *model)
{
  PlaceMemory *self = (PlaceMemory *) memory;
  guint64 latest = 0;

  novelty_places_index (&self->places);
  for (guint n = 0; n < memory->gwr.nodes->len; n++) {
    const NoveltyPlace *place =
        novelty_place (novelty_gwr_node (&memory->gwr, n));

    latest = MAX (latest, place->stamp);
    self->n_stale += place->stale != 0;
  }
  /* Whatever is learnt next is another visit. */
  self->clock = (gdouble) latest / 1000 + VISIT / 1000.0;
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
  self->gist = g_malloc (self->places.gist_size);
  return &self->parent;
}
