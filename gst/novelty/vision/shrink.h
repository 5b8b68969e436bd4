/* SPDX-License-Identifier: LGPL-2.1-or-later */

/* Turns a frame of any size and format into a NoveltyPicture, by averaging. */

#pragma once

#include "pyramid.h"

#include <gst/video/video.h>

#define NOVELTY_SHRINK_FORMATS \
  "{ NV12, NV21, I420, YV12, YUY2, UYVY, Y42B, Y444, GRAY8, RGB, BGR, " \
  "RGBx, BGRx, xRGB, xBGR, RGBA, BGRA, ARGB, ABGR }"

typedef struct _NoveltyShrink NoveltyShrink;

/* The height of a picture @width wide that has the shape of the display. */
gint novelty_shrink_height (const GstVideoInfo *info, gint width);

/* Makes pictures @width wide, a multiple of NOVELTY_PICTURE_STEP, and
 * novelty_shrink_height() high. */
NoveltyShrink *novelty_shrink_new (const GstVideoInfo *info, gint width);
void novelty_shrink_free (NoveltyShrink *self);

void novelty_shrink_run (
    NoveltyShrink *self, const GstVideoFrame *frame, NoveltyPicture *picture);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (NoveltyShrink, novelty_shrink_free)
