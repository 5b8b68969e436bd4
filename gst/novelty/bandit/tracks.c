/* SPDX-License-Identifier: LGPL-2.1-or-later */

#include "tracks.h"

#include <math.h>

#define MAX_ARMS 64
/* Frames in a row that make an arm, and that end its claim to its last place.
 */
#define CONFIRM 3
#define FORGET_PLACE 5
/* From frame to frame a box moves by up to this many sizes, and grows by up to
 * this factor. */
#define MAX_MOVE 1.5
#define MAX_GROWTH 1.6

/* Cosines. The first two are well above what unrelated pictures reach. */
#define FOLLOWED 0.45
#define RECOGNISED 0.5
#define SAME_COLOURS 0.97
#define UNCHANGED 0.9
/* A step of the paper's approach, from 6 m to 0.5 m in 100, is about this. */
#define NEARER 1.025

typedef struct
{
  NoveltyTrack *track;
  guint candidate;
  gdouble score;
} Pair;

typedef struct
{
  const NoveltyLook *looks;
  guint count;
  const NoveltyCamera *camera;
  gboolean *taken;
} Frame;

typedef gdouble (*Scorer) (const NoveltyTrack *track, const NoveltyLook *look,
    const NoveltyCamera *camera);

static void
track_free (gpointer data)
{
  NoveltyTrack *track = data;

  g_clear_pointer (&track->last, novelty_target_free);
  g_clear_pointer (&track->best, novelty_target_free);
  g_free (track);
}

NoveltyTracks *
novelty_tracks_new (void)
{
  NoveltyTracks *self = g_new0 (NoveltyTracks, 1);

  self->arms = g_ptr_array_new_with_free_func (track_free);
  self->unconfirmed = g_ptr_array_new_with_free_func (track_free);
  return self;
}

void
novelty_tracks_free (NoveltyTracks *self)
{
  g_ptr_array_unref (self->arms);
  g_ptr_array_unref (self->unconfirmed);
  g_free (self);
}

void
novelty_tracks_refresh (NoveltyTracks *self)
{
  for (guint i = 0; i < self->arms->len; i++)
    ((NoveltyTrack *) self->arms->pdata[i])->last_size = 0;
}

/* A box that reaches from edge to edge is as whole as it will ever be. */
static gboolean
is_whole (const GstNoveltyCandidate *box, const NoveltyCamera *camera)
{
  return (box->x <= 0) == (box->x + box->w >= camera->width) &&
      (box->y <= 0) == (box->y + box->h >= camera->height);
}

static gdouble
size_of (gint w, gint h)
{
  return sqrt ((gdouble) w * h);
}

static gdouble
score_by_place (const NoveltyTrack *track, const NoveltyLook *look,
    const NoveltyCamera *camera)
{
  const GstNoveltyCandidate *box = look->candidate;
  const GstNoveltyArm *was = &track->arm;
  gdouble size = size_of (was->w, was->h),
          growth = size_of (box->w, box->h) / size;
  gdouble move = hypot (box->x - was->x + (box->w - was->w) / 2.0,
                     box->y - was->y + (box->h - was->h) / 2.0) /
      size;

  if (track->missed > FORGET_PLACE || move > MAX_MOVE)
    return 0;
  /* Part of a thing does not look like the whole. */
  if (!is_whole (box, camera))
    return track->missed == 1 && move < 0.5 ? 0.5 - move : 0;
  if (fabs (log (growth)) > log (MAX_GROWTH))
    return 0;

  gdouble likeness = novelty_target_follow (track->last, look);

  if (likeness < FOLLOWED &&
      !(move < 0.5 &&
          novelty_target_compare (track->last, look) > SAME_COLOURS))
    return 0;
  return 1 + fmax (likeness, 0) + (MAX_MOVE - move) / 4;
}

static gdouble
score_by_looks (const NoveltyTrack *track, const NoveltyLook *look,
    const NoveltyCamera *camera)
{
  gdouble likeness = is_whole (look->candidate, camera)
      ? novelty_target_find (track->best, look)
      : 0;

  return likeness > RECOGNISED ? likeness : 0;
}

static gint
compare_pairs (gconstpointer a, gconstpointer b)
{
  const Pair *first = a, *second = b;

  return (first->score < second->score) - (first->score > second->score);
}

/* Pairs off the unseen @tracks and the free candidates, best first. */
static void
assign (GPtrArray *tracks, Frame *frame, Scorer scorer)
{
  g_autoptr (GArray) pairs = g_array_new (FALSE, FALSE, sizeof (Pair));

  for (guint t = 0; t < tracks->len; t++)
    for (guint c = 0; c < frame->count; c++) {
      Pair pair = { tracks->pdata[t], c, 0 };

      if (pair.track->candidate == NOVELTY_UNSEEN && !frame->taken[c])
        pair.score = scorer (pair.track, &frame->looks[c], frame->camera);
      if (pair.score > 0)
        g_array_append_val (pairs, pair);
    }
  g_array_sort (pairs, compare_pairs);
  for (guint i = 0; i < pairs->len; i++) {
    const Pair *pair = &g_array_index (pairs, Pair, i);

    if (pair->track->candidate == NOVELTY_UNSEEN &&
        !frame->taken[pair->candidate]) {
      pair->track->candidate = (gint) pair->candidate;
      frame->taken[pair->candidate] = TRUE;
    }
  }
}

static gdouble
bearing_of (const GstNoveltyCandidate *box, const NoveltyCamera *camera)
{
  gdouble across = (2.0 * box->x + box->w) / camera->width - 1;

  return atan (across * tan (camera->field_of_view * G_PI / 360)) * 180 / G_PI;
}

static void
remember (NoveltyTarget **target, const NoveltyLook *look)
{
  g_clear_pointer (target, novelty_target_free);
  *target = novelty_target_new (look);
}

static void
see (NoveltyTrack *track, const Frame *frame)
{
  const NoveltyLook *look = &frame->looks[track->candidate];
  const GstNoveltyCandidate *box = look->candidate;
  gdouble size = size_of (box->w, box->h);

  track->arm = (GstNoveltyArm){ box->x, box->y, box->w, box->h, track->arm.id,
    .bearing = bearing_of (box, frame->camera), .visible = TRUE };
  track->missed = 0;
  track->hits++;
  track->is_whole = is_whole (box, frame->camera);
  track->is_news = track->is_whole &&
      (track->hits <= CONFIRM || size > NEARER * track->last_size ||
          box->detail > NEARER * track->best_detail ||
          novelty_target_follow (track->last, look) < UNCHANGED);
  track->is_best = track->is_news &&
      (track->hits <= CONFIRM || box->detail >= track->best_detail);
  if (track->is_news) {
    remember (&track->last, look);
    track->last_size = size;
  }
  if (track->is_best) {
    remember (&track->best, look);
    track->best_detail = box->detail;
  }
}

static void
begin_frame (GPtrArray *tracks)
{
  for (guint i = 0; i < tracks->len; i++) {
    NoveltyTrack *track = tracks->pdata[i];

    track->candidate = NOVELTY_UNSEEN;
    track->is_whole = track->is_news = track->is_best = FALSE;
    track->missed++;
  }
}

/* Arms out of view turn as those in view do. */
static void
update_arms (NoveltyTracks *self, const Frame *frame)
{
  gdouble turn = 0;
  guint witnesses = 0;

  for (guint i = 0; i < self->arms->len; i++) {
    NoveltyTrack *track = self->arms->pdata[i];
    gboolean was_visible = track->arm.visible;
    gdouble before = track->arm.bearing;

    track->arm.visible = FALSE;
    if (track->candidate != NOVELTY_UNSEEN)
      see (track, frame);
    if (was_visible && track->is_whole) {
      turn += track->arm.bearing - before;
      witnesses++;
    }
  }
  for (guint i = 0; witnesses && i < self->arms->len; i++) {
    GstNoveltyArm *arm = &((NoveltyTrack *) self->arms->pdata[i])->arm;

    if (!arm->visible)
      arm->bearing = remainder (arm->bearing + turn / witnesses, 360);
  }
}

static void
update_unconfirmed (NoveltyTracks *self, const Frame *frame)
{
  for (guint c = 0; c < frame->count; c++)
    if (!frame->taken[c] &&
        is_whole (frame->looks[c].candidate, frame->camera)) {
      NoveltyTrack *track = g_new0 (NoveltyTrack, 1);

      track->candidate = (gint) c;
      g_ptr_array_add (self->unconfirmed, track);
    }

  for (guint i = 0; i < self->unconfirmed->len;) {
    NoveltyTrack *track = self->unconfirmed->pdata[i];

    if (track->candidate != NOVELTY_UNSEEN)
      see (track, frame);
    if (!track->is_whole) {
      g_ptr_array_remove_index (self->unconfirmed, i);
    } else if (track->hits >= CONFIRM && self->arms->len < MAX_ARMS) {
      g_ptr_array_add (
          self->arms, g_ptr_array_steal_index (self->unconfirmed, i));
      track->arm.id = self->arms->len;
    } else {
      i++;
    }
  }
  self->has_stranger =
      self->unconfirmed->len > 0 || self->arms->len == MAX_ARMS;
}

void
novelty_tracks_update (NoveltyTracks *self, const NoveltyLook *looks,
    guint count, const NoveltyCamera *camera)
{
  g_autofree gboolean *taken = g_new0 (gboolean, count + 1);
  Frame frame = { looks, count, camera, taken };

  begin_frame (self->arms);
  begin_frame (self->unconfirmed);
  assign (self->arms, &frame, score_by_place);
  assign (self->arms, &frame, score_by_looks);
  assign (self->unconfirmed, &frame, score_by_place);
  update_arms (self, &frame);
  update_unconfirmed (self, &frame);
}
