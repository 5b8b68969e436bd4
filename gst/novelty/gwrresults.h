/* SPDX-License-Identifier: LGPL-2.1-or-later */

/* Between the detector's terms and GStreamer's: metas in, metas and messages
 * out. */

#pragma once

#include "memory/detector.h"

#include <gst/base/gstbasetransform.h>
#include <gst/novelty/novelty.h>
#include <gst/video/video.h>

/* Fills all of @view but its time and brightness; @boxes is where its boxes are
 * kept. Fails if the descriptors are missing or do not have their stated size.
 */
gboolean gwr_view_from_meta (NoveltyView *view, GArray *boxes,
    const GstNoveltyMeta *meta, const GstVideoInfo *info);

/* Writes @result into the novelty meta, and adds a ROI meta for each novel box.
 */
void gwr_result_to_buffer (const NoveltyResult *result, gboolean with_map,
    GstBuffer *buffer, const GstVideoInfo *info);

/* The frame that a message is about. */
typedef struct
{
  GstClockTime timestamp, duration;
  GstVideoInfo info;
} GwrFrame;

void gwr_post_events (
    GstBaseTransform *trans, const GwrFrame *frame, const GArray *events);
void gwr_post_state (GstBaseTransform *trans, const GwrFrame *frame,
    const NoveltyResult *result);
