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

/* The saliency map has one value for so many pixels of the picture, each way.
 */
#define NOVELTY_MAP_STEP 2

#define NOVELTY_PATCH_SIZE 32
#define NOVELTY_MAX_PATCHES 10

/* The part of the picture round a salient point. */
typedef struct
{
  gint x, y, width, height;
  /* As a fraction of the picture's highest. */
  gdouble saliency;
} NoveltyPatch;

typedef struct
{
  gint count;
  NoveltyPatch patch[NOVELTY_MAX_PATCHES];
} NoveltyPatches;

/* Returns an active pool of buffers for pictures of this size, or NULL. */
GstBufferPool *novelty_picture_pool_new (gint width, gint height);

/* Points the planes of @picture, whose size the caller has set to the pool's,
 * into a fresh buffer of that pool. End with gst_buffer_unmap(). */
gboolean novelty_picture_map_new (
    NoveltyPicture *picture, GstBuffer *pyramid, GstMapInfo *map);

/* The salient patches in a mapped buffer; none unless they were asked for. */
NoveltyPatches *novelty_pyramid_get_patches (const GstMapInfo *map);

/* The room for the saliency map in a mapped buffer. */
guint8 *novelty_pyramid_get_heat (const GstMapInfo *map);

/* That map, as bytes that keep @pyramid out of its pool while they live. */
GBytes *novelty_pyramid_share_heat (GstBuffer *pyramid);

/* Fills @picture from a meta's @pyramid, for reading. Returns FALSE if that is
 * NULL. End with gst_buffer_unmap (pyramid, map). */
gboolean novelty_picture_map (
    NoveltyPicture *picture, GstBuffer *pyramid, GstMapInfo *map);
