/* SPDX-License-Identifier: LGPL-2.1-or-later */

#pragma once

#include "vision/pyramid.h"

#include <gst/novelty/novelty.h>
#include <gst/video/video.h>

/* Replaces the salient regions of @meta with the @patches of @picture, in the
 * pixels of a frame that @info describes. */
void novelty_set_salient_regions (GstNoveltyMeta *meta,
    const NoveltyPatches *patches, const NoveltyPicture *picture,
    const GstVideoInfo *info);

/* Likewise its candidates, with the things on which those patches lie. */
void novelty_set_salient_candidates (GstNoveltyMeta *meta,
    const NoveltyPatches *patches, const NoveltyPicture *picture,
    const GstVideoInfo *info);
