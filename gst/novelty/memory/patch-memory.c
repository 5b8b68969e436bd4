/* SPDX-License-Identifier: LGPL-2.1-or-later */

/* Section 3 of the 2004 paper: one network for the histograms of all salient
 * patches, wherever they were seen. */

#include "any-memory.h"
#include "codebook.h"
#include "vision/simd.h"

#include <math.h>

/* A node that wins after this many seconds of rest was out of sight. */
#define REST 3.0
#define LANES 8

typedef struct
{
  NoveltyMemory parent;
  gdouble clock, last_return;
  /* Running mean of the distance of each learnt frame's strangest patch. */
  gdouble usual_distance;
  NoveltyCodebook *codebook; /* for inspection; dropped when the nodes change */
} PatchMemory;

typedef struct
{
  const gfloat *values;
  guint length;
} Patch;

typedef struct
{
  NoveltyNode *winner, *second;
  gdouble distance;
} Match;

static GBytes *
seed (gconstpointer input, const NoveltyNode *winner)
{
  const Patch *patch = input;
  const gfloat *other = winner ? novelty_node_weights (winner) : patch->values;
  gfloat *weights = g_new (gfloat, patch->length);

  for (guint i = 0; i < patch->length; i++)
    weights[i] = (patch->values[i] + other[i]) / 2;
  return g_bytes_new_take (weights, patch->length * sizeof *weights);
}

/* Equation 7. */
static void
pull (gconstpointer input, NoveltyNode *node, gdouble rate)
{
  const Patch *patch = input;
  gfloat *weights = novelty_node_edit (node);

  for (guint i = 0; i < patch->length; i++)
    weights[i] += (gfloat) rate * (patch->values[i] - weights[i]);
}

/* Summed in lanes, so that it vectorises and is the same on every processor. */
NOVELTY_INLINE gfloat
squared_distance (const gfloat *a, const gfloat *b, gsize length)
{
  gfloat lanes[LANES] = { 0 }, rest = 0;
  gsize i = 0;

  for (; i + LANES <= length; i += LANES)
    for (gsize k = 0; k < LANES; k++)
      lanes[k] += (a[i + k] - b[i + k]) * (a[i + k] - b[i + k]);
  for (; i < length; i++)
    rest += (a[i] - b[i]) * (a[i] - b[i]);
  return rest +
      (((lanes[0] + lanes[4]) + (lanes[2] + lanes[6])) +
          ((lanes[1] + lanes[5]) + (lanes[3] + lanes[7])));
}

static gdouble
distance (gconstpointer input, const NoveltyNode *node)
{
  const Patch *patch = input;

  return sqrtf (squared_distance (
      patch->values, novelty_node_weights (node), patch->length));
}

static const NoveltyGwrSpace space = { seed, pull, distance, FALSE };

/* Finds the two best nodes. */
static Match
search (const NoveltyGwr *gwr, const Patch *patch)
{
  Match match = { novelty_gwr_node (gwr, 0), NULL,
    distance (patch, novelty_gwr_node (gwr, 0)) };
  gdouble second = INFINITY;

  for (guint n = 1; n < gwr->nodes->len; n++) {
    NoveltyNode *node = novelty_gwr_node (gwr, n);
    gdouble measured = distance (patch, node);

    if (measured < match.distance) {
      second = match.distance;
      match = (Match){ node, match.winner, measured };
    } else if (measured < second) {
      match.second = node;
      second = measured;
    }
  }
  return match;
}

/* The distance, as activation, at which the network would grow. */
static gdouble
growth_radius (const NoveltyGwrParams *params)
{
  return MAX (-log (params->activation_threshold), 1e-3);
}

/* Returns the patch's match as it was before the step. */
static Match
learn_patch (PatchMemory *self, const NoveltyMemorySettings *settings,
    const NoveltyView *view, gsize index, NoveltyJudgement *judgement)
{
  NoveltyGwr *gwr = &self->parent.gwr;
  NoveltyGwrParams params = settings->gwr;
  guint length = view->shape.length;
  Patch patch = { view->patches + index * length, length };
  Match match = { 0 };

  g_clear_pointer (&self->codebook, novelty_codebook_free);
  if (gwr->nodes->len < 2) {
    novelty_gwr_add (gwr, &params, &patch);
    judgement->habituation += params.initial_habituation;
    judgement->grew = TRUE;
    return match;
  }

  /* A full network stops growing, and its nodes move instead. */
  if ((gwr->nodes->len + 1) *
          (self->parent.weights_size + NOVELTY_NODE_OVERHEAD) >
      settings->max_bytes)
    params.activation_threshold = 0;
  match = search (gwr, &patch);
  judgement->habituation += match.winner->habituation;
  if (self->clock - match.winner->last_won > REST &&
      match.winner->habituation < params.habituation_threshold)
    self->last_return = self->clock;
  match.winner->last_won = self->clock;
  novelty_gwr_learn (
      gwr, &params, &patch, match.winner, match.second, match.distance);
  return match;
}

static void
learn (NoveltyMemory *memory, const NoveltyMemorySettings *settings,
    const NoveltyView *view, NoveltyJudgement *judgement)
{
  PatchMemory *self = (PatchMemory *) memory;
  gdouble strangest = 0;

  self->clock += view->elapsed;
  for (guint i = 0; i < view->count; i++) {
    Match match = learn_patch (self, settings, view, i, judgement);

    strangest = MAX (strangest, match.distance);
  }
  self->usual_distance +=
      MIN (view->elapsed / 10, 0.1) * (strangest - self->usual_distance);
  judgement->habituation /= MAX (view->count, 1);
  judgement->grew |=
      judgement->habituation > settings->gwr.habituation_threshold / 2;
  judgement->returned = self->clock - self->last_return < REST;
}

static gboolean
overlaps_better (const GArray *candidates, guint index)
{
  const NoveltyBox *box =
      &g_array_index (candidates, NoveltyCandidate, index).box;

  for (guint i = 0; i < index; i++)
    if (novelty_box_overlap (
            box, &g_array_index (candidates, NoveltyCandidate, i).box) > 0)
      return TRUE;
  return FALSE;
}

static void
inspect (NoveltyMemory *memory, const NoveltyMemorySettings *settings,
    const NoveltyView *view, NoveltyJudgement *judgement)
{
  PatchMemory *self = (PatchMemory *) memory;
  gdouble radius = growth_radius (&settings->gwr);
  gdouble threshold = radius + 2 * MAX (self->usual_distance, radius / 2);
  GArray *candidates = judgement->candidates;

  if (!self->codebook)
    self->codebook = novelty_codebook_new (&memory->gwr, view->shape.length);
  for (guint i = 0; i < view->count; i++) {
    Patch patch = { view->patches + (gsize) i * view->shape.length,
      view->shape.length };
    const NoveltyNode *winner = novelty_gwr_node (
        &memory->gwr, novelty_codebook_find (self->codebook, patch.values));
    gdouble habituation = winner->habituation;
    /* Habituation alone would pass a stranger that lands on an old node. */
    gdouble surprise =
        distance (&patch, winner) + radius * (habituation + 1e-3);
    NoveltyCandidate candidate = {
      .box = view->boxes[i],
      .evidence = (gfloat) log (surprise / threshold) +
          novelty_memory_sensitivity_bias (settings),
    };

    judgement->habituation += habituation / view->count;
    if (!settings->ignore ||
        !novelty_ignore_covers (settings->ignore, &candidate.box))
      g_array_append_val (candidates, candidate);
  }

  /* Several patches on one object must not become several events. */
  novelty_candidates_sort (candidates);
  for (guint i = candidates->len; i-- > 1;) {
    NoveltyCandidate *candidate =
        &g_array_index (candidates, NoveltyCandidate, i);

    if (candidate->evidence > 0 && overlaps_better (candidates, i))
      candidate->evidence = -1e-3f / (1 + candidate->evidence);
  }
  novelty_candidates_sort (candidates);
}

static void
absorb (NoveltyMemory *memory, const NoveltyMemorySettings *settings,
    const NoveltyView *view, const NoveltyBox *box)
{
  NoveltyJudgement unused = { 0 };

  for (guint i = 0; i < view->count; i++)
    if (novelty_box_overlap (box, &view->boxes[i]) >
        novelty_box_area (&view->boxes[i]) / 2)
      learn_patch ((PatchMemory *) memory, settings, view, i, &unused);
}

static void
save (NoveltyMemory *memory, GVariantDict *model)
{
  g_variant_dict_insert (
      model, "usual-distance", "d", ((PatchMemory *) memory)->usual_distance);
}

static gboolean
load (NoveltyMemory *memory, GVariantDict *model)
{
  PatchMemory *self = (PatchMemory *) memory;

  for (guint n = 0; n < memory->gwr.nodes->len; n++) {
    const gfloat *weights =
        novelty_node_weights (novelty_gwr_node (&memory->gwr, n));

    for (guint i = 0; i < memory->shape.length; i++)
      if (!(fabsf (weights[i]) < 1e6f))
        return FALSE;
  }
  return g_variant_dict_lookup (
             model, "usual-distance", "d", &self->usual_distance) &&
      fabs (self->usual_distance) < 1e9;
}

static void
finalize (NoveltyMemory *memory)
{
  g_clear_pointer (&((PatchMemory *) memory)->codebook, novelty_codebook_free);
}

NoveltyMemory *
novelty_patch_memory_new (const NoveltyShape *shape)
{
  static const NoveltyMemoryClass class = { .learn = learn,
    .inspect = inspect,
    .absorb = absorb,
    .save = save,
    .load = load,
    .finalize = finalize };
  PatchMemory *self = g_new0 (PatchMemory, 1);

  self->parent = (NoveltyMemory){ &class, *shape,
    .weights_size = shape->length * sizeof (gfloat) };
  self->last_return = -REST;
  novelty_gwr_init (&self->parent.gwr, &space);
  return &self->parent;
}
