/* SPDX-License-Identifier: LGPL-2.1-or-later */

#include "stays.h"

/* Seconds that a thing may be missing from its place and still have stayed. */
#define GRACE 2.0
#define MAX_STAYS 1024
#define MAX_SPOTS 32

/* A thing is known again by where it stood in the view from a place. */
typedef struct
{
  guint64 place;
  NoveltyBox box;
} Spot;

typedef struct
{
  guint id;
  gdouble since, missing;
  Spot spots[MAX_SPOTS];
  guint n_spots;
} Stay;

#define STAY(stays, i) (&g_array_index ((stays)->stays, Stay, i))

void
novelty_stays_init (NoveltyStays *stays)
{
  *stays = (NoveltyStays){ g_array_new (FALSE, FALSE, sizeof (Stay)), 0 };
}

void
novelty_stays_clear (NoveltyStays *stays)
{
  g_clear_pointer (&stays->stays, g_array_unref);
}

void
novelty_stays_forget (NoveltyStays *stays)
{
  g_array_set_size (stays->stays, 0);
}

static Stay *
find_by_id (const NoveltyStays *stays, guint id)
{
  for (guint i = 0; i < stays->stays->len; i++)
    if (STAY (stays, i)->id == id)
      return STAY (stays, i);
  return NULL;
}

/* The spot of @stay that is in view, if any. */
static Spot *
find_spot (Stay *stay, const NoveltyJudgement *judgement)
{
  for (guint p = 0; p < judgement->n_places; p++)
    for (guint i = 0; i < stay->n_spots; i++)
      if (stay->spots[i].place == judgement->places[p])
        return &stay->spots[i];
  return NULL;
}

static gboolean
is_in_view (const Stay *stay, const GArray *candidates)
{
  for (guint i = 0; i < candidates->len; i++)
    if (g_array_index (candidates, NoveltyCandidate, i).id == stay->id)
      return TRUE;
  return FALSE;
}

static Stay *
find_or_add (NoveltyStays *stays, const NoveltyJudgement *judgement,
    const NoveltyCandidate *candidate)
{
  Stay *stay = find_by_id (stays, candidate->id);

  for (guint i = 0; !stay && i < stays->stays->len; i++) {
    const Spot *spot = find_spot (STAY (stays, i), judgement);

    if (spot && !is_in_view (STAY (stays, i), judgement->candidates) &&
        novelty_box_overlap (&spot->box, &candidate->box) > 0.3f *
                MAX (novelty_box_area (&spot->box),
                    novelty_box_area (&candidate->box)))
      stay = STAY (stays, i);
  }
  if (stay)
    return stay;

  Stay fresh = { .since = stays->clock };

  if (stays->stays->len == MAX_STAYS)
    g_array_remove_index (stays->stays, 0);
  g_array_append_val (stays->stays, fresh);
  return STAY (stays, stays->stays->len - 1);
}

void
novelty_stays_update (
    NoveltyStays *stays, const NoveltyJudgement *judgement, gdouble elapsed)
{
  stays->clock += elapsed;
  for (guint i = 0; i < judgement->candidates->len; i++) {
    const NoveltyCandidate *candidate =
        &g_array_index (judgement->candidates, NoveltyCandidate, i);

    if (!candidate->id)
      continue;

    Stay *stay = find_or_add (stays, judgement, candidate);
    Spot *spot = find_spot (stay, judgement);

    stay->id = candidate->id;
    stay->missing = 0;
    if (!spot && judgement->n_places && stay->n_spots < MAX_SPOTS)
      spot = &stay->spots[stay->n_spots++];
    if (spot)
      *spot = (Spot){ judgement->places[0], candidate->box };
  }

  for (guint i = stays->stays->len; i-- > 0;) {
    Stay *stay = STAY (stays, i);

    if (is_in_view (stay, judgement->candidates))
      continue;
    /* Without places, a thing stays only as long as its track. */
    if (!judgement->n_places || find_spot (stay, judgement))
      stay->missing += elapsed;
    if (stay->missing > GRACE)
      g_array_remove_index (stays->stays, i);
  }
}

gdouble
novelty_stays_get_time (const NoveltyStays *stays, guint id)
{
  const Stay *stay = find_by_id (stays, id);

  return stay ? stays->clock - stay->since : 0;
}
