/* SPDX-License-Identifier: LGPL-2.1-or-later */

/* The whole detector: modes, the memory and its file, tracks and events. Not
 * thread-safe. */

#pragma once

#include "tracker.h"
#include "vision/pyramid.h"

#include <gst/novelty/gstnoveltymeta.h>

typedef enum
{
  NOVELTY_MODE_AUTO,
  NOVELTY_MODE_LEARN,
  NOVELTY_MODE_INSPECT,
  NOVELTY_MODE_ADAPT,
} NoveltyMode;

typedef enum
{
  NOVELTY_CAMERA_FIXED,
  NOVELTY_CAMERA_MOVING,
} NoveltyCamera;

typedef struct
{
  NoveltyMode mode;
  NoveltyCamera camera;
  gdouble adapt_time, save_interval;
  NoveltyMemorySettings memory;
} NoveltySettings;

typedef struct
{
  GstNoveltyState state;
  gdouble familiarity;
  NoveltyJudgement judgement;
} NoveltyResult;

typedef struct _NoveltyDetector NoveltyDetector;

NoveltyDetector *novelty_detector_new (void);
void novelty_detector_free (NoveltyDetector *detector);

/* Opens the model at @path. With no path, keeps what was learnt without one. */
gboolean novelty_detector_open (NoveltyDetector *detector, const gchar *path,
    NoveltyMode mode, GError **error);

/* Saves, and lets go of the file. */
void novelty_detector_close (NoveltyDetector *detector, GError **error);

/* Learns or inspects a frame. @result is valid until the next call, and the
 * events are appended to @events. */
gboolean novelty_detector_process (NoveltyDetector *detector,
    const NoveltySettings *settings, const NoveltyPicture *picture,
    const NoveltyView *view, NoveltyResult *result, GArray *events,
    GError **error);

/* The stream breaks off here: ends the open events. */
void novelty_detector_interrupt (NoveltyDetector *detector, GArray *events);

/* Writes what is not yet in the file, and waits for that. Fails without an
 * error if there is no file, or nothing to put in it. */
gboolean novelty_detector_save (NoveltyDetector *detector, GError **error);

/* Returns, once, the failure of a save that ran in the background. */
GError *novelty_detector_take_warning (NoveltyDetector *detector);

/* Forgets all that was learnt, if @mode would learn anew. */
gboolean novelty_detector_reset (NoveltyDetector *detector, NoveltyMode mode);

/* Whether @mode makes the detector learn just now. */
gboolean novelty_detector_is_learning (
    const NoveltyDetector *detector, NoveltyMode mode);
gboolean novelty_detector_is_empty (const NoveltyDetector *detector);
