/* SPDX-License-Identifier: LGPL-2.1-or-later */

#pragma once

#include <gst/video/video.h>

#include "results.h"

/* The grey of a frame before the overlay has seen it. */
#define BACKGROUND 128

#define ONLY_BOXES "show-state=false show-trace=false"

typedef struct
{
  GstHarness *harness;
  GstVideoInfo info;
} Overlay;

/* Red, green and blue, in that order. */
typedef struct
{
  gint width, height;
  guint8 (*pixels)[4];
} Picture;

Overlay *overlay_new (
    const gchar *properties, const gchar *format, gint width, gint height);
Overlay *overlay_new_for_info (
    const gchar *properties, const GstVideoInfo *info);
void overlay_free (Overlay *overlay);

/* A grey frame with an empty meta in @state. */
GstBuffer *overlay_new_frame (const Overlay *overlay, GstNoveltyState state);
/* Adds a novel region on the middle half of the frame. */
GstBuffer *overlay_new_boxed_frame (
    const Overlay *overlay, gdouble score, guint id);
/* Takes @frame, and returns what the overlay made of it. */
Picture *overlay_draw (const Overlay *overlay, GstBuffer *frame);

void picture_free (Picture *picture);
const guint8 *picture_at (const Picture *picture, gint x, gint y);
gboolean picture_equal (const Picture *a, const Picture *b);
gboolean is_red (const guint8 *pixel);

/* Sets a map of 4x4 cells that is hot in one of them. */
void set_hot_cell (GstNoveltyMap *map, guint column, guint row);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (Overlay, overlay_free)
G_DEFINE_AUTOPTR_CLEANUP_FUNC (Picture, picture_free)
