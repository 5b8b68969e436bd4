/* SPDX-License-Identifier: LGPL-2.1-or-later */

/* What saliencymap leaves in a frame's meta for the elements after it. It lives
 * in a pooled GstBuffer, which does the counting and the recycling. */

#pragma once

#include <glib.h>

/* Both sides of the shrunk picture are multiples of this. */
#define NOVELTY_PICTURE_STEP 8

/* The frame, shrunk, as full-range R, G and B planes without row padding. */
typedef struct
{
  gint width, height;
  guint8 *rgb[3];
} NoveltyPicture;
