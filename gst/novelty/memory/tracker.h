/* SPDX-License-Identifier: LGPL-2.1-or-later */

/* Follows candidates from frame to frame, and turns those that keep their
 * evidence into events. Its clock runs only while frames are scored. */

#pragma once

#include "any-memory.h"

typedef struct
{
  gboolean begins; /* else it ends */
  guint id;
  NoveltyBox box;
  gfloat evidence; /* at an end, the best that the track had */
  gdouble seen_for; /* seconds from the begin to the last sighting */
} NoveltyEvent;

typedef struct
{
  GArray *tracks;
  guint last_id;
} NoveltyTracker;

void novelty_tracker_init (NoveltyTracker *tracker);
void novelty_tracker_clear (NoveltyTracker *tracker);

/* Replaces each candidate's evidence by its track's, sets its id, sorts the
 * candidates again, and appends to @events. */
void novelty_tracker_update (NoveltyTracker *tracker, GArray *candidates,
    gboolean camera_moved, gdouble elapsed, GArray *events);

/* Drops every track, ending those that had begun. */
void novelty_tracker_end_all (NoveltyTracker *tracker, GArray *events);
