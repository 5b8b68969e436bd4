/* SPDX-License-Identifier: LGPL-2.1-or-later */

#include "stays.h"

/* Seconds that a thing may be missing from its place and still have stayed. */
#define GRACE 2.0
/* Seen from one place, a thing has moved once it is this share of the frame
 * from its spot, and has been joined by another once its box is this many times
 * larger. A camera that passes the place is quicker than PASSING seconds. */
#define LEEWAY 0.05f
#define GROWTH 1.6f
#define PASSING 1.0
#define MAX_STAYS 1024
#define MAX_SPOTS 32

/* A thing is known again by where it stood in the view from a place. */
typedef struct
{
  guint64 place;
  NoveltyBox box;
  guint id; /* of the track that was first seen in @box, */
  gdouble time; /* and when */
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

static Spot *
find_spot (Stay *stay, guint64 place)
{
  for (guint i = 0; i < stay->n_spots; i++)
    if (stay->spots[i].place == place)
      return &stay->spots[i];
  return NULL;
}

/* Whether a spot of @stay is in view; with @box, one that it stands on. */
static gboolean
shows_spot (
    Stay *stay, const NoveltyJudgement *judgement, const NoveltyBox *box)
{
  for (guint p = 0; p < judgement->n_places; p++) {
    const Spot *spot = find_spot (stay, judgement->places[p]);

    if (spot &&
        (!box ||
            novelty_box_overlap (&spot->box, box) > 0.3f *
                    MAX (
                        novelty_box_area (&spot->box), novelty_box_area (box))))
      return TRUE;
  }
  return FALSE;
}

static gboolean
is_in_view (const Stay *stay, const GArray *candidates)
{
  for (guint i = 0; i < candidates->len; i++)
    if (g_array_index (candidates, NoveltyCandidate, i).id == stay->id)
      return TRUE;
  return FALSE;
}

/* A thing comes back as a new track, and may reach a known spot only later. */
static Stay *
find_or_add (NoveltyStays *stays, const NoveltyJudgement *judgement,
    const NoveltyCandidate *candidate)
{
  Stay *own = find_by_id (stays, candidate->id);

  /* The oldest come first. */
  for (guint i = 0; i < stays->stays->len; i++) {
    Stay *stay = STAY (stays, i);

    if (stay == own)
      return own;
    if (!is_in_view (stay, judgement->candidates) &&
        shows_spot (stay, judgement, &candidate->box)) {
      if (own)
        g_array_remove_index (stays->stays, own - STAY (stays, 0));
      return stay;
    }
  }

  Stay fresh = { .since = stays->clock };

  if (stays->stays->len == MAX_STAYS)
    g_array_remove_index (stays->stays, 0);
  g_array_append_val (stays->stays, fresh);
  return STAY (stays, stays->stays->len - 1);
}

static gboolean
has_changed (const Spot *spot, const Spot *now)
{
  const NoveltyBox *box = &spot->box;

  return now->time - spot->time >= PASSING &&
      (ABS (novelty_box_x (&now->box) - novelty_box_x (box)) > LEEWAY ||
          ABS (novelty_box_y (&now->box) - novelty_box_y (box)) > LEEWAY ||
          novelty_box_area (&now->box) > GROWTH * novelty_box_area (box));
}

static void
mark_spot (Stay *stay, const Spot *now)
{
  Spot *spot = find_spot (stay, now->place);

  if (spot && spot->id == now->id) {
    if (has_changed (spot, now))
      *stay = (Stay){ now->id, now->time, .spots = { *now }, .n_spots = 1 };
  } else if (spot) {
    *spot = *now;
  } else if (stay->n_spots < MAX_SPOTS) {
    stay->spots[stay->n_spots++] = *now;
  }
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

    stay->id = candidate->id;
    stay->missing = 0;
    if (judgement->n_places)
      mark_spot (stay,
          &(Spot){ judgement->places[0], candidate->box, candidate->id,
              stays->clock });
  }

  for (guint i = stays->stays->len; i-- > 0;) {
    Stay *stay = STAY (stays, i);

    if (is_in_view (stay, judgement->candidates))
      continue;
    /* Without places, a thing stays only as long as its track. */
    if (!judgement->n_places || shows_spot (stay, judgement, NULL))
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
