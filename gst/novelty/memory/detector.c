/* SPDX-License-Identifier: LGPL-2.1-or-later */

#include "detector.h"
#include "familiarity.h"
#include "model-file.h"
#include "model.h"
#include "stays.h"
#include "vision/blocks.h"
#include "vision/sight.h"

/* Seconds of unknown views that make a place unknown, and of known ones that
 * make it known again. */
#define LOSING_TIME 0.3
#define FORGIVING 4 /* known seconds that make up for an unknown one */
#define FINDING_TIME 0.5
/* A strange route has stretches that look known, so the longer the camera has
 * been lost the longer finding takes, up to this. */
#define LONGEST_FINDING_TIME 2.0
/* Seconds for which mode=adapt learns an unknown place that has stayed. */
#define RELEARNING_TIME 3.0
/* Seconds after which a first view without detail is a plain scene, not a
 * covered lens. Else the first thing to enter it would be all that is learnt.
 */
#define PLAIN_TIME 3.0

/* Why a frame could not be inspected, by how clear it is. */
static const GstNoveltyState blind_states[] = {
  [NOVELTY_SIGHT_CLEAR] = GST_NOVELTY_STATE_UNKNOWN_PLACE,
  [NOVELTY_SIGHT_SETTLING] = GST_NOVELTY_STATE_SETTLING,
  [NOVELTY_SIGHT_COVERED] = GST_NOVELTY_STATE_COVERED,
  [NOVELTY_SIGHT_DARK] = GST_NOVELTY_STATE_DARK,
};

struct _NoveltyDetector
{
  NoveltyModel model;
  NoveltySight sight;
  NoveltyFamiliarity familiarity;
  NoveltyTracker tracker;
  NoveltyStays stays;
  GArray *candidates;

  gboolean familiar; /* so learning without a file has ended */
  gboolean was_learning;
  gboolean lost;
  GstNoveltyState lost_as;
  gdouble doubt; /* seconds of views that speak against @lost as it stands */
  gdouble lost_for, relearning, plain_for;
};

NoveltyDetector *
novelty_detector_new (void)
{
  NoveltyDetector *detector = g_new0 (NoveltyDetector, 1);

  novelty_tracker_init (&detector->tracker);
  novelty_stays_init (&detector->stays);
  detector->candidates = g_array_new (FALSE, FALSE, sizeof (NoveltyCandidate));
  return detector;
}

void
novelty_detector_free (NoveltyDetector *detector)
{
  novelty_model_clear (&detector->model);
  novelty_tracker_clear (&detector->tracker);
  novelty_stays_clear (&detector->stays);
  g_array_unref (detector->candidates);
  g_free (detector);
}

gboolean
novelty_detector_is_learning (const NoveltyDetector *detector, NoveltyMode mode)
{
  return mode == NOVELTY_MODE_LEARN ||
      (mode != NOVELTY_MODE_INSPECT && !detector->model.path &&
          !detector->familiar);
}

gboolean
novelty_detector_is_empty (const NoveltyDetector *detector)
{
  return !detector->model.memory;
}

static void
forget (NoveltyDetector *detector)
{
  g_clear_pointer (&detector->model.memory, novelty_memory_free);
  novelty_stays_forget (&detector->stays);
  detector->familiarity = (NoveltyFamiliarity){ 0 };
  detector->familiar = FALSE;
}

gboolean
novelty_detector_reset (NoveltyDetector *detector, NoveltyMode mode)
{
  gboolean learns_anew = detector->model.path
      ? mode == NOVELTY_MODE_LEARN && detector->model.writer
      : mode != NOVELTY_MODE_INSPECT;

  if (learns_anew)
    forget (detector);
  return learns_anew;
}

static gboolean
prepare (NoveltyDetector *detector, NoveltyMode mode, GError **error)
{
  gboolean writes = mode == NOVELTY_MODE_LEARN || mode == NOVELTY_MODE_ADAPT;

  if (!novelty_model_attach (
          &detector->model, writes, mode == NOVELTY_MODE_LEARN, error))
    return FALSE;
  if (detector->model.memory || novelty_detector_is_learning (detector, mode))
    return TRUE;
  g_set_error_literal (error, NOVELTY_MODEL_ERROR, NOVELTY_MODEL_ERROR_EMPTY,
      "There is nothing to inspect against. Set \"model\" to a file made with "
      "mode=learn.");
  return FALSE;
}

gboolean
novelty_detector_open (NoveltyDetector *detector, const gchar *path,
    NoveltyMode mode, GError **error)
{
  if (path && !*path) {
    g_set_error_literal (error, G_FILE_ERROR, G_FILE_ERROR_INVAL,
        "The path in \"model\" is empty.");
    return FALSE;
  }
  if (path) {
    forget (detector);
    novelty_model_clear (&detector->model);
    detector->model.path = g_strdup (path);
  }
  if (prepare (detector, mode, error))
    return TRUE;
  novelty_detector_close (detector, NULL);
  return FALSE;
}

gboolean
novelty_detector_save (NoveltyDetector *detector, GError **error)
{
  return novelty_model_save (&detector->model, error);
}

void
novelty_detector_close (NoveltyDetector *detector, GError **error)
{
  novelty_detector_save (detector, error);
  if (detector->model.path) {
    forget (detector);
    novelty_model_clear (&detector->model);
  }
}

GError *
novelty_detector_take_warning (NoveltyDetector *detector)
{
  return g_steal_pointer (&detector->model.warning);
}

void
novelty_detector_interrupt (NoveltyDetector *detector, GArray *events)
{
  novelty_tracker_end_all (&detector->tracker, events);
  detector->sight = (NoveltySight){ 0 };
  detector->lost = FALSE;
  detector->doubt = detector->lost_for = detector->relearning = 0;
}

static void
learn (NoveltyDetector *detector, const NoveltySettings *settings,
    const NoveltyView *view, NoveltyJudgement *judgement)
{
  NoveltyModel *model = &detector->model;

  if (!model->memory)
    model->memory = novelty_memory_new (&view->shape);
  model->memory->class->learn (
      model->memory, &settings->memory, view, judgement);
  model->memory->plainness +=
      detector->sight.plain ? view->elapsed : -view->elapsed;
  model->changed = TRUE;
  novelty_familiarity_update (&detector->familiarity, judgement,
      settings->camera == NOVELTY_CAMERA_MOVING, view->elapsed);
  detector->familiar |= detector->familiarity.level >= NOVELTY_FAMILIAR;
  detector->lost = FALSE;
}

static void
update_lost (NoveltyDetector *detector, gboolean looks_lost, gdouble elapsed)
{
  gdouble finding_time = CLAMP ((detector->lost_for - detector->doubt) / 2,
      FINDING_TIME, LONGEST_FINDING_TIME);

  /* Unknown views that keep coming add up, as none of them was inspected. */
  gdouble forgiven = detector->lost ? detector->doubt : elapsed / FORGIVING;

  detector->doubt = looks_lost != detector->lost
      ? detector->doubt + elapsed
      : MAX (detector->doubt - forgiven, 0);
  /* The light may come back on somewhere else. */
  if (detector->lost && detector->sight.suspected == NOVELTY_SIGHT_CLEAR &&
      detector->doubt == 0)
    detector->lost_as = GST_NOVELTY_STATE_UNKNOWN_PLACE;
  if (detector->doubt >= (detector->lost ? finding_time : LOSING_TIME)) {
    detector->lost = looks_lost;
    detector->lost_as = blind_states[detector->sight.suspected];
    detector->doubt = 0;
  }
  detector->lost_for = detector->lost ? detector->lost_for + elapsed : 0;
}

static void
absorb_what_stayed (NoveltyDetector *detector, const NoveltySettings *settings,
    const NoveltyView *view, const NoveltyJudgement *judgement)
{
  NoveltyMemory *memory = detector->model.memory;

  novelty_stays_update (&detector->stays, judgement, view->elapsed);
  for (guint i = 0; i < judgement->candidates->len; i++) {
    const NoveltyCandidate *candidate =
        &g_array_index (judgement->candidates, NoveltyCandidate, i);

    /* One a frame, as each is absorbed into what the last one left. */
    if (candidate->id &&
        novelty_stays_get_time (&detector->stays, candidate->id) >=
            settings->adapt_time) {
      memory->class->absorb (memory, &settings->memory, view, &candidate->box);
      detector->model.changed = TRUE;
      return;
    }
  }
}

static GstNoveltyState
inspect (NoveltyDetector *detector, const NoveltySettings *settings,
    const NoveltyView *view, NoveltyJudgement *judgement, GArray *events)
{
  NoveltyMemory *memory = detector->model.memory;
  gboolean adapts = settings->mode == NOVELTY_MODE_ADAPT;

  memory->class->inspect (memory, &settings->memory, view, judgement);
  update_lost (detector, judgement->lost, view->elapsed);
  if (detector->lost) {
    NoveltyClarity suspected = detector->sight.suspected;

    /* A blackout with a clock in it must never become a known place. */
    if (adapts && detector->lost_for >= settings->adapt_time &&
        suspected == NOVELTY_SIGHT_CLEAR)
      detector->relearning = RELEARNING_TIME;
    g_array_set_size (judgement->candidates, 0);
    judgement->evidence = NULL;
    return detector->lost_as;
  }

  /* Until the doubt is settled, the frame neither starts nor ends a track. */
  if (!judgement->lost)
    novelty_tracker_update (&detector->tracker, judgement->candidates,
        judgement->moved, view->elapsed, events);
  if (adapts && !judgement->lost)
    absorb_what_stayed (detector, settings, view, judgement);
  return GST_NOVELTY_STATE_INSPECTING;
}

gboolean
novelty_detector_process (NoveltyDetector *detector,
    const NoveltySettings *settings, const NoveltyPicture *picture,
    const NoveltyView *view, NoveltyResult *result, GArray *events,
    GError **error)
{
  NoveltyModel *model = &detector->model;

  if (!prepare (detector, settings->mode, error) ||
      (model->memory &&
          !novelty_memory_check_shape (model->memory, &view->shape, error)))
    return FALSE;

  detector->relearning = settings->mode == NOVELTY_MODE_ADAPT
      ? MAX (detector->relearning - view->elapsed, 0)
      : 0;

  gboolean learning = detector->relearning > 0 ||
      novelty_detector_is_learning (detector, settings->mode);
  gboolean lesson_ends = detector->was_learning && !learning;
  g_autofree gint *sums = novelty_sum_blocks (picture);
  g_autofree guint8 *brightness = novelty_get_brightness (
      picture, sums, view->shape.columns, view->shape.rows);
  gboolean may_be_plain = model->memory ? model->memory->plainness > 0
                                        : detector->plain_for >= PLAIN_TIME;
  NoveltyClarity clarity = novelty_sight_judge (
      &detector->sight, picture, sums, may_be_plain, view->elapsed);
  NoveltyView lit = *view;

  lit.cells.brightness = brightness;
  detector->plain_for =
      detector->sight.plain ? detector->plain_for + view->elapsed : 0;

  if (learning)
    novelty_tracker_end_all (&detector->tracker, events);
  if (lesson_ends)
    novelty_model_consolidate (model);
  detector->was_learning = learning;

  g_array_set_size (detector->candidates, 0);
  *result = (NoveltyResult){ .state = GST_NOVELTY_STATE_LEARNING,
    .judgement.candidates = detector->candidates };
  if (clarity == NOVELTY_SIGHT_SETTLING && detector->lost && !learning)
    result->state = detector->lost_as;
  else if (clarity != NOVELTY_SIGHT_CLEAR)
    result->state = blind_states[clarity];
  else if (learning)
    learn (detector, settings, &lit, &result->judgement);
  else
    result->state =
        inspect (detector, settings, &lit, &result->judgement, events);
  result->familiarity =
      learning ? detector->familiarity.level : !detector->lost;

  novelty_model_tick (
      model, view->elapsed, lesson_ends ? 0 : settings->save_interval);
  return TRUE;
}
