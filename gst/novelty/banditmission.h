/* SPDX-License-Identifier: LGPL-2.1-or-later */

/* One search in a live stream, from its query to its last verdict. */

#pragma once

#include "bandit/search.h"
#include "bandit/tracks.h"

#include <gst/video/video.h>

typedef struct
{
  gchar *query, *map, *save_map;
  NoveltySearchSettings search;
  guint budget;
  gdouble near;
} BanditOrders;

/* What the application knows of one arm. */
typedef struct
{
  gdouble cost;
  gboolean unreachable, arrived;
} BanditAdvice;

/* What one frame shows. The advice is indexed like the arms. */
typedef struct
{
  const GstVideoFrame *frame;
  const NoveltyLook *looks;
  const NoveltyTracks *tracks;
  const GArray *advice;
  gboolean is_discovering;
} BanditScene;

typedef struct _BanditMission BanditMission;

void bandit_orders_copy (BanditOrders *to, const BanditOrders *from);
void bandit_orders_clear (BanditOrders *orders);

/* The orders must name a query, a map, or a map to save. */
BanditMission *bandit_mission_new (
    const BanditOrders *orders, GstPad *sinkpad, GError **error);
void bandit_mission_free (BanditMission *self);

/* Both add the GstStructures of the messages to post to @messages, and fail if
 * the map cannot be saved. The second ends the search as it stands. */
gboolean bandit_mission_step (BanditMission *self, const BanditScene *scene,
    GPtrArray *messages, GError **error);
gboolean bandit_mission_end (
    BanditMission *self, GPtrArray *messages, GError **error);

/* The GstNoveltyArms as of the last step. */
const GArray *bandit_mission_get_arms (const BanditMission *self);

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC (BanditOrders, bandit_orders_clear)
G_DEFINE_AUTOPTR_CLEANUP_FUNC (BanditMission, bandit_mission_free)
