/* SPDX-License-Identifier: LGPL-2.1-or-later */

/* What saliencymap leaves in a frame's meta for the elements after it. It lives
 * in a pooled GstBuffer, which does the counting and the recycling. */

#pragma once

#include <gst/gst.h>

/* Both sides of the shrunk picture are multiples of this. */
#define NOVELTY_PICTURE_STEP 8

/* The frame, shrunk, as full-range R, G and B planes without row padding. */
typedef struct
{
  gint width, height;
  guint8 *rgb[3];
} NoveltyPicture;

/* Returns an active pool of buffers for pictures of this size, or NULL. */
GstBufferPool *novelty_picture_pool_new (gint width, gint height);

/* Points the planes of @picture, whose size the caller has set to the pool's,
 * into a fresh buffer of that pool. End with gst_buffer_unmap(). */
gboolean novelty_picture_map_new (
    NoveltyPicture *picture, GstBuffer *pyramid, GstMapInfo *map);

/* Fills @picture from a meta's @pyramid, for reading. Returns FALSE if that is
 * NULL. End with gst_buffer_unmap (pyramid, map). */
gboolean novelty_picture_map (
    NoveltyPicture *picture, GstBuffer *pyramid, GstMapInfo *map);
