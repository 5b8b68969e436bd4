/* SPDX-License-Identifier: LGPL-2.1-or-later */

/* Small square pictures, and the filters that make two of them comparable. */

#pragma once

#include <gst/novelty/gstnoveltymeta.h>

/* Intensity, red-green, blue-yellow, and a weight: 1, or 0 outside the picture.
 * Filters treat all four alike, and so learn how much of their window is real.
 */
typedef gfloat NoveltyPixel __attribute__ ((vector_size (16), aligned (4)));

#define NOVELTY_WEIGHT 3
#define NOVELTY_TILE_AREA \
  (GST_NOVELTY_THUMBNAIL_SIDE * GST_NOVELTY_THUMBNAIL_SIDE)

typedef struct
{
  gint side;
  NoveltyPixel at[NOVELTY_TILE_AREA];
} NoveltyTile;

/* A homography between pictures that both run from -1 to 1 each way. */
typedef struct
{
  gfloat m[3][3];
} NoveltyPose;

static const NoveltyPose novelty_identity = { { { 1, 0, 0 }, { 0, 1, 0 },
    { 0, 0, 1 } } };

static inline gfloat
novelty_colour_sum (NoveltyPixel pixel)
{
  return pixel[0] + pixel[1] + pixel[2];
}

/* The middle of pixel @i of @side, from -1 to 1. */
static inline gfloat
novelty_tile_position (gint i, gint side)
{
  return (gfloat) (2 * i + 1) / (gfloat) side - 1;
}

void novelty_tile_from_thumbnail (NoveltyTile *tile, const guint8 *thumbnail);

/* A Gaussian blur of @sigma pixels. */
void novelty_tile_blur (NoveltyTile *tile, gfloat sigma);

/* Fills @to with the part of @from onto which @pose maps it. */
void novelty_tile_warp (NoveltyTile *to, gint side, const NoveltyTile *from,
    const NoveltyPose *pose);

/* Takes away the mean and the contrast within about @sigma pixels, and with
 * them shading, glare and colour casts. Leaves a mean square of 1, or 0. */
void novelty_tile_flatten (NoveltyTile *tile, gfloat sigma);
