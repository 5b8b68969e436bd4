/* SPDX-License-Identifier: LGPL-2.1-or-later */

#include "tracker.h"

#include <math.h>

/* Evidence is averaged over about this many seconds. So at 1 frame/s one frame
 * decides, and at 30 a flicker does not. */
#define PATIENCE 0.12
/* What a track starts from, and sinks to while nothing is seen. */
#define NO_EVIDENCE (-0.25f)
/* The most that one frame counts towards confirming a track. */
#define MAX_FIRST_EVIDENCE 0.6f
/* Added to the evidence of frames a second apart. Few frames are few chances of
 * a false event, and few of seeing a thing. */
#define RARITY_CREDIT 0.05f
/* A confirmed track stays novel down to this evidence. */
#define RELEASE (-0.1f)
/* Seconds for which a track that has faded or vanished keeps its id. */
#define HOLD 2.0
/* The same while the camera moves: it soon shows other things at that spot. */
#define HOLD_ON_THE_MOVE 0.5
/* How far a box may jump, in frame widths, beyond what its size allows. */
#define REACH 0.04f
/* And how much further for each second that it went unseen. */
#define REACH_RATE 0.3f
/* Speed is averaged over about this many seconds. */
#define SPEED_TIME 0.1f
/* Clutter fainter than this must not lead a confirmed track away. */
#define CLUTTER (-0.2f)
/* Sightings this many seconds apart are one movement. */
#define MOMENT 0.3
#define MAX_TRACKS 256

typedef struct
{
  NoveltyBox box;
  gfloat speed_x, speed_y;
  gfloat evidence, best;
  gdouble unseen; /* seconds since it last had a candidate */
  gdouble faded; /* seconds since it was last novel */
  gdouble age; /* seconds since it was confirmed */
  guint id;
  gboolean matched;
} Track;

#define TRACK(tracker, i) (&g_array_index ((tracker)->tracks, Track, i))

void
novelty_tracker_init (NoveltyTracker *tracker)
{
  *tracker = (NoveltyTracker){ g_array_new (FALSE, FALSE, sizeof (Track)), 0 };
}

void
novelty_tracker_clear (NoveltyTracker *tracker)
{
  g_clear_pointer (&tracker->tracks, g_array_unref);
}

static void
announce (const Track *track, gboolean begins, GArray *events)
{
  NoveltyEvent event = { begins, track->id, track->box, track->best,
    MAX (track->age - track->faded, 0) };

  g_array_append_val (events, event);
}

static void
drop (NoveltyTracker *tracker, guint index, GArray *events)
{
  if (TRACK (tracker, index)->id)
    announce (TRACK (tracker, index), FALSE, events);
  g_array_remove_index (tracker->tracks, index);
}

void
novelty_tracker_end_all (NoveltyTracker *tracker, GArray *events)
{
  while (tracker->tracks->len)
    drop (tracker, 0, events);
}

/* How far @box is from where @track should be; 1 is too far. */
static gfloat
misfit (const Track *track, const NoveltyBox *box)
{
  const NoveltyBox *last = &track->box;
  /* What was moving goes on, so the next thing at that spot is another. */
  gfloat ahead = (gfloat) MIN (track->unseen, HOLD);
  gfloat reach = REACH + REACH_RATE * (gfloat) MIN (track->unseen, MOMENT);
  gfloat width = MAX (last->right - last->left, box->right - box->left);
  gfloat height = MAX (last->bottom - last->top, box->bottom - box->top);
  gfloat x =
      (novelty_box_x (box) - novelty_box_x (last) - track->speed_x * ahead) /
      (width / 2 + reach);
  gfloat y =
      (novelty_box_y (box) - novelty_box_y (last) - track->speed_y * ahead) /
      (height / 2 + reach);

  return sqrtf (x * x + y * y);
}

static Track *
find_track (NoveltyTracker *tracker, const NoveltyCandidate *candidate)
{
  Track *best = NULL;
  gfloat best_cost = INFINITY;

  for (guint i = 0; i < tracker->tracks->len; i++) {
    Track *track = TRACK (tracker, i);
    gfloat distance = misfit (track, &candidate->box);
    /* An object's own track goes before the clutter round it. */
    gfloat cost =
        distance + (track->id ? 0 : 1 - MAX (track->evidence, NO_EVIDENCE));

    if (!track->matched && distance < 1 && cost < best_cost) {
      best = track;
      best_cost = cost;
    }
  }
  return best;
}

static void
move (Track *track, const NoveltyBox *box)
{
  /* Only a sighting a moment ago says anything about speed. */
  if (track->unseen > 0 && track->unseen <= MOMENT) {
    gfloat seconds = (gfloat) track->unseen,
           share = seconds / (seconds + SPEED_TIME);

    track->speed_x += share *
        ((novelty_box_x (box) - novelty_box_x (&track->box)) / seconds -
            track->speed_x);
    track->speed_y += share *
        ((novelty_box_y (box) - novelty_box_y (&track->box)) / seconds -
            track->speed_y);
  } else {
    track->speed_x = track->speed_y = 0;
  }
  track->box = *box;
  track->unseen = 0;
}

static void
follow (NoveltyTracker *tracker, Track *track, NoveltyCandidate *candidate,
    gfloat share, GArray *events)
{
  gfloat seen = candidate->evidence;
  gboolean was_novel = track->id && track->evidence > RELEASE;

  track->matched = TRUE;
  if (!track->id || seen > (was_novel ? CLUTTER : 0))
    move (track, &candidate->box);
  if (!track->id && share < 0.9f)
    seen = MIN (seen, MAX_FIRST_EVIDENCE);
  track->evidence += share * (seen - track->evidence);
  track->best = MAX (track->best, track->evidence);

  if (!track->id && track->evidence > 0) {
    track->id = ++tracker->last_id;
    track->age = track->faded = 0;
    announce (track, TRUE, events);
  }
  if (track->id && track->evidence > (was_novel ? RELEASE : 0) &&
      seen > CLUTTER) {
    track->faded = 0;
    candidate->id = track->id;
  }
  candidate->evidence = track->evidence;
}

/* Whether something novel now stands where the track was, hiding it. */
static gboolean
is_hidden (const Track *track, const GArray *candidates)
{
  for (guint i = 0; i < candidates->len; i++) {
    const NoveltyCandidate *candidate =
        &g_array_index (candidates, NoveltyCandidate, i);

    if (candidate->id &&
        novelty_box_overlap (&track->box, &candidate->box) >
            novelty_box_area (&track->box) / 2)
      return TRUE;
  }
  return FALSE;
}

void
novelty_tracker_update (NoveltyTracker *tracker, GArray *candidates,
    gboolean camera_moved, gdouble elapsed, GArray *events)
{
  gfloat share = (gfloat) (1 - exp (-elapsed / PATIENCE));
  /* Frames that were dropped on the way say nothing against a track. */
  gdouble absence = MIN (elapsed, HOLD / 2);

  for (guint i = 0; i < tracker->tracks->len; i++) {
    Track *track = TRACK (tracker, i);

    track->matched = FALSE;
    track->unseen += elapsed;
    track->faded += absence;
    track->age += elapsed;
  }

  for (guint i = 0; i < candidates->len; i++) {
    NoveltyCandidate *candidate =
        &g_array_index (candidates, NoveltyCandidate, i);
    Track fresh = {
      .box = candidate->box, .evidence = NO_EVIDENCE, .best = NO_EVIDENCE
    };
    Track *track = find_track (tracker, candidate);

    candidate->evidence += RARITY_CREDIT * (gfloat) MIN (elapsed, 1);
    follow (tracker, track ? track : &fresh, candidate, share, events);
    if (!track && (fresh.id || tracker->tracks->len < MAX_TRACKS))
      g_array_append_val (tracker->tracks, fresh);
  }

  for (guint i = tracker->tracks->len; i-- > 0;) {
    Track *track = TRACK (tracker, i);

    if (!track->matched && track->id && track->evidence > RELEASE &&
        is_hidden (track, candidates) && track->age > HOLD)
      track->faded = 0;
    else if (!track->matched)
      track->evidence += share * (NO_EVIDENCE - track->evidence);
    if (track->id ? track->faded >= (camera_moved ? HOLD_ON_THE_MOVE : HOLD)
                  : track->unseen > PATIENCE)
      drop (tracker, i, events);
  }
  novelty_candidates_sort (candidates);
}
