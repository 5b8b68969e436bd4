/* SPDX-License-Identifier: LGPL-2.1-or-later */

/* Reads pictures and videos in any format that GStreamer has a decoder for. */

#pragma once

#include <gst/video/video.h>

/* Called from another thread, while the caller waits. FALSE stops decoding. */
typedef gboolean (*NoveltyFrameFunc) (GstSample *frame, gpointer user_data);

/* Passes each frame of @path, upright and converted to @caps, to @func. A file
 * with no frame is an error. */
gboolean novelty_decode (const gchar *path, const gchar *caps,
    NoveltyFrameFunc func, gpointer user_data, GError **error);

/* The first such frame. */
GstSample *novelty_decode_picture (
    const gchar *path, const gchar *caps, GError **error);

#define NOVELTY_DECODE_RGB "video/x-raw,format=RGB,pixel-aspect-ratio=1/1"
