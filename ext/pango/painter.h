/* SPDX-License-Identifier: LGPL-2.1-or-later */

/* The look of the overlay: what goes where, how large and in which colour. */

#pragma once

#include <gst/video/video.h>

#include "trace.h"

typedef struct _Painter Painter;

/* Prepares all that depends on the size and format, so that drawing a frame
 * allocates nothing. */
Painter *painter_new (const GstVideoInfo *info);
void painter_free (Painter *self);

/* Sets the frame that the calls below draw on. */
void painter_begin (Painter *self, GstVideoFrame *frame);

void painter_draw_heat_map (Painter *self, const GstNoveltyMap *map);
void painter_draw_salient (Painter *self, const GArray *patches);
void painter_draw_candidates (Painter *self, const GArray *regions);
void painter_draw_novel (Painter *self, const GArray *regions);
void painter_draw_arms (Painter *self, const GArray *arms);
void painter_draw_state (
    Painter *self, GstNoveltyState state, gdouble familiarity);
void painter_draw_trace (Painter *self, const Trace *trace);
