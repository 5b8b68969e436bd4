/* SPDX-License-Identifier: LGPL-2.1-or-later */

/* banditselect's files: the pictures that it seeks, and the map that it writes.
 */

#pragma once

#include "bandit/search.h"

#include <gst/video/video.h>

/* Has each of @paths described upstream of @sinkpad, and adds it to @search. */
gboolean bandit_map_load (NoveltySearch *search, const GPtrArray *paths,
    GstPad *sinkpad, GError **error);

/* The picture of @arm in @frame, as a map would keep it. */
GstSample *bandit_map_take_picture (
    const GstVideoFrame *frame, const GstNoveltyArm *arm);

/* Adds to @folder the queries at @paths that were not absent, and the @pictures
 * of the arms that have appeared. */
gboolean bandit_map_save (const gchar *folder, const NoveltySearch *search,
    const GPtrArray *paths, const GPtrArray *pictures, GError **error);
