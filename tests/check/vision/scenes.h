/* SPDX-License-Identifier: LGPL-2.1-or-later */

/* Made-up pictures, and frames that show them. */

#pragma once

#include "vision/pyramid.h"

#include <gst/video/video.h>

/* A picture that owns its planes. */
typedef NoveltyPicture Scene;

G_DEFINE_AUTOPTR_CLEANUP_FUNC (Scene, g_free)

/* Colours are 0xRRGGBB. */
Scene *scene_new (gint width, gint height);
void scene_fill (Scene *scene, guint32 colour);

/* Draws a soft-edged ellipse whose first radius points along (@dx, @dy). */
void scene_draw (Scene *scene, gdouble x, gdouble y, gdouble dx, gdouble dy,
    gdouble second_radius, guint32 colour);

/* Overlapping shapes of all sizes and colours, with a little noise. */
Scene *scene_new_clutter (gint width, gint height, guint32 seed);

/* The #GstVideoFormat values that the shrink takes. */
GArray *scene_formats (void);

/* @scene stretched over a frame, by GStreamer's own converter. */
GstBuffer *scene_to_frame (const Scene *scene, const GstVideoInfo *info);
