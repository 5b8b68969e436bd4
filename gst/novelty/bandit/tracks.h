/* SPDX-License-Identifier: LGPL-2.1-or-later */

/* Tells which candidate is which arm: by place and looks from one frame to the
 * next, and by looks alone when it has been out of view. */

#pragma once

#include "look.h"

#define NOVELTY_UNSEEN (-1)

typedef struct
{
  /* All but the belief and the choice. The id is 0 until it is confirmed. */
  GstNoveltyArm arm;
  gint candidate; /* its index in this frame, or NOVELTY_UNSEEN */
  gboolean is_whole; /* seen, and not cut by the frame's edge */
  gboolean is_news; /* whole, and unlike the view that last was news */
  gboolean is_best; /* that view, and the most detailed so far */

  /*< private >*/
  NoveltyTarget *last, *best;
  gdouble last_size, best_detail;
  guint hits, missed;
} NoveltyTrack;

typedef struct
{
  gint width, height;
  gdouble field_of_view; /* degrees across */
} NoveltyCamera;

typedef struct
{
  /* NoveltyTracks. An arm's id is its index plus one, and it is never dropped.
   */
  GPtrArray *arms, *unconfirmed;
  /* Something in view is no arm yet, or could not be made one. */
  gboolean has_stranger;
} NoveltyTracks;

NoveltyTracks *novelty_tracks_new (void);
void novelty_tracks_free (NoveltyTracks *self);

/* Takes the next frame's @count @looks. */
void novelty_tracks_update (NoveltyTracks *self, const NoveltyLook *looks,
    guint count, const NoveltyCamera *camera);

/* Makes the next whole view of each arm news. */
void novelty_tracks_refresh (NoveltyTracks *self);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (NoveltyTracks, novelty_tracks_free)
