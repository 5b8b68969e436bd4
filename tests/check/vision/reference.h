/* SPDX-License-Identifier: LGPL-2.1-or-later */

/* The paper's equations in double precision, written for clarity alone. */

#pragma once

#include "vision/hue.h"
#include "vision/plane.h"

#include <gst/video/video.h>

typedef struct
{
  gint width, height;
  gdouble values[];
} Map;

G_DEFINE_AUTOPTR_CLEANUP_FUNC (Map, g_free)

#define FOR_EACH_PIXEL(map, x, y) \
  for (gint y = 0; (y) < (map)->height; (y)++) \
    for (gint x = 0; (x) < (map)->width; (x)++)
#define PIXEL(map, x, y) ((map)->values[(y) * (map)->width + (x)])

Map *map_new (gint width, gint height);
Map *map_from_bytes (const guint8 *bytes, gint width, gint height);
gdouble map_max (const Map *map);
gdouble map_correlation (const Map *a, const Map *b);

/* R, G and B of @frame from 0 to 255, each averaged over the output's pixels.
 */
void reference_shrink (
    Map *rgb[3], const GstVideoFrame *frame, gint width, gint height);

enum
{
  REFERENCE_I,
  REFERENCE_R,
  REFERENCE_G,
  REFERENCE_B,
  REFERENCE_Y,
  REFERENCE_CHANNELS,
};

void reference_channels (
    Map *channels[REFERENCE_CHANNELS], const NoveltyPicture *picture);
Map *reference_reduce (const Map *fine);
Map *reference_gabor (const Map *intensity, gdouble theta);
Map *reference_centre_surround (const Map *centre, const Map *surround);
/* What N multiplies @map by once its maximum is 1. */
gdouble reference_weight (const Map *map);
Map *reference_saliency (const NoveltyPicture *picture);

void reference_histogram (gdouble bins[NOVELTY_HUE_BINS],
    const NoveltyPicture *picture, const NoveltyPatch *patch);
