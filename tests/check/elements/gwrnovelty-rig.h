/* SPDX-License-Identifier: LGPL-2.1-or-later */

/* A camera, a pipeline that ends in gwrnovelty, and a record of what came out.
 * Every frame and message is checked against what must always hold. */

#pragma once

#include "gwrnovelty-camera.h"
#include "vision/harness.h"

#define GRID "saliencymap ! hsihistogram"
#define SALIENT GRID " regions=salient"

/* A pan at this speed takes LAP seconds to come round. */
#define PAN_SPEED 79.0
#define LAP (WALL_LENGTH / PAN_SPEED)

#define MAX_EVENTS 64

typedef struct
{
  GstNoveltyRegion first, last;
  GstClockTime began, ended, seen_for;
  gboolean open;
} Event;

typedef struct
{
  Camera camera;
  GstElement *bin, *detector;
  GstHarness *harness; /* NULL if it did not start, or has stopped */
  GstClockTime now;

  GstBuffer *frame; /* the last one out */
  GstNoveltyMeta *meta; /* of that frame */
  Event events[MAX_EVENTS];
  gint begun, ended, warnings;
  GString *states; /* the nicks that were posted, each followed by a space */
  GError *error;
} Rig;

/* Starts `@front ! gwrnovelty @properties`. Failure leaves an error. */
Rig *rig_new (const gchar *front, const gchar *properties);
void rig_free (Rig *rig);
G_DEFINE_AUTOPTR_CLEANUP_FUNC (Rig, rig_free)

/* Inspects a fixed view, or with @speed a route, having just learnt it. */
Rig *rig_new_taught (const gchar *properties, gint fps, gdouble speed);

/* Learns for @seconds, goes on to inspect, and forgets the states so far. */
void rig_teach (Rig *rig, gdouble seconds);

/* Sets a property from text, as gst-launch does. */
void rig_set (Rig *rig, const gchar *name, const gchar *value);
gboolean rig_emit (Rig *rig, const gchar *signal);

/* Plays one frame, and returns whether it came through. */
gboolean rig_step (Rig *rig);
/* Plays for @seconds, all of which must come through. */
void rig_run (Rig *rig, gdouble seconds);
void rig_end_stream (Rig *rig);
void rig_stop (Rig *rig);

/* The novel region of the last frame that fits @thing best, or NULL, and
 * through @fit their intersection over union. */
const GstNoveltyRegion *rig_find (Rig *rig, const Thing *thing, gdouble *fit);

/* Asserts, and then forgets, the states posted so far. */
#define assert_states(rig, expected) \
  G_STMT_START \
  { \
    assert_equals_string ((rig)->states->str, expected); \
    g_string_truncate ((rig)->states, 0); \
  } \
  G_STMT_END

#define assert_events(rig, begins, ends) \
  fail_unless ((rig)->begun == (begins) && (rig)->ended == (ends), \
      "%d began and %d ended, not %d and %d", (rig)->begun, (rig)->ended, \
      begins, ends)

#define assert_error(rig, words) \
  fail_unless ((rig)->error &&strstr ((rig)->error->message, words), \
      "the error is \"%s\", without \"%s\"", \
      (rig)->error ? (rig)->error->message : "", words)

/* A suite whose tests, added to @tests, each run in an empty folder. */
Suite *rig_suite_new (const gchar *name, TCase **tests);

/* Things that the wall does not have, in the first view. */
extern const Thing red_box, blue_box;
