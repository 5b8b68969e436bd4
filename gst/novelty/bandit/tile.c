/* SPDX-License-Identifier: LGPL-2.1-or-later */

#include "tile.h"

#include <math.h>

#define MAX_RADIUS 16

/* Colour varies less than intensity in most pictures; this evens them out. */
#define COLOUR_GAIN 2.0f
/* Plain parts are not amplified beyond this share of the whole's energy. */
#define CONTRAST_FLOOR 0.3f

void
novelty_tile_from_thumbnail (NoveltyTile *tile, const guint8 *thumbnail)
{
  tile->side = GST_NOVELTY_THUMBNAIL_SIDE;
  for (gint i = 0; i < NOVELTY_TILE_AREA; i++, thumbnail += 3) {
    NoveltyPixel rgb =
        (NoveltyPixel){ thumbnail[0], thumbnail[1], thumbnail[2] } / 255;

    tile->at[i] = (NoveltyPixel){ novelty_colour_sum (rgb) / 3,
      COLOUR_GAIN * (rgb[0] - rgb[1]),
      COLOUR_GAIN * (rgb[2] - (rgb[0] + rgb[1]) / 2), 1 };
  }
}

/* Blurs down the columns and transposes, so that twice blurs both ways. */
static void
blur_and_turn (NoveltyPixel *restrict to, const NoveltyPixel *restrict from,
    gint side, const gfloat *taps, gint radius)
{
  for (gint y = 0; y < side; y++) {
    gint first = MAX (y - radius, 0), last = MIN (y + radius, side - 1);

    for (gint x = 0; x < side; x += 4) {
      NoveltyPixel sum[4] = { 0 };

      for (gint i = first; i <= last; i++)
        for (gint k = 0; k < 4; k++)
          sum[k] += taps[ABS (i - y)] * from[i * side + x + k];
      for (gint k = 0; k < 4; k++)
        to[(x + k) * side + y] = sum[k];
    }
  }
}

void
novelty_tile_blur (NoveltyTile *tile, gfloat sigma)
{
  gint radius = MIN ((gint) (2 * sigma + 0.7f), MAX_RADIUS);
  gfloat taps[MAX_RADIUS + 1] = { 1 };
  NoveltyPixel turned[NOVELTY_TILE_AREA];

  g_assert (tile->side % 4 == 0);
  for (gint i = 1; i <= radius; i++)
    taps[i] = expf ((gfloat) (-i * i) / (2 * sigma * sigma));
  blur_and_turn (turned, tile->at, tile->side, taps, radius);
  blur_and_turn (tile->at, turned, tile->side, taps, radius);
  for (gint i = 0; i < tile->side * tile->side; i++)
    tile->at[i] /= tile->at[i][NOVELTY_WEIGHT] + 1e-12f;
}

static inline NoveltyPixel
sample (const NoveltyTile *tile, gfloat u, gfloat v)
{
  if (!(fabsf (u) < 1 && fabsf (v) < 1))
    return (NoveltyPixel){ 0 };

  gint side = tile->side;
  gfloat half = (gfloat) side / 2, last = (gfloat) side - 1.001f;
  gfloat x = CLAMP ((u + 1) * half - 0.5f, 0, last);
  gfloat y = CLAMP ((v + 1) * half - 0.5f, 0, last);
  gint column = (gint) x, row = (gint) y;
  const NoveltyPixel *at = tile->at + row * side + column;
  gfloat right = x - (gfloat) column;
  NoveltyPixel top = at[0] + right * (at[1] - at[0]);
  NoveltyPixel bottom = at[side] + right * (at[side + 1] - at[side]);

  return top + (y - (gfloat) row) * (bottom - top);
}

void
novelty_tile_warp (NoveltyTile *to, gint side, const NoveltyTile *from,
    const NoveltyPose *pose)
{
  const gfloat (*m)[3] = pose->m;

  to->side = side;
  for (gint row = 0; row < side; row++)
    for (gint column = 0; column < side; column++) {
      gfloat x = novelty_tile_position (column, side);
      gfloat y = novelty_tile_position (row, side);
      gfloat depth = 1 / (m[2][0] * x + m[2][1] * y + m[2][2]);

      to->at[row * side + column] =
          sample (from, (m[0][0] * x + m[0][1] * y + m[0][2]) * depth,
              (m[1][0] * x + m[1][1] * y + m[1][2]) * depth);
    }
}

/* Scales the colours to a mean square of 1 where the weight is 1. */
static void
normalise (NoveltyTile *tile)
{
  gint area = tile->side * tile->side;
  NoveltyPixel sum = { 0 };

  for (gint i = 0; i < area; i++)
    sum += tile->at[i] * tile->at[i];

  /* A blank picture stays blank, where its rounding errors would not. */
  gfloat gain = sqrtf (
      sum[NOVELTY_WEIGHT] / (novelty_colour_sum (sum) + 1e-7f * (gfloat) area));

  for (gint i = 0; i < area; i++)
    tile->at[i] *= (NoveltyPixel){ gain, gain, gain, 1 };
}

void
novelty_tile_flatten (NoveltyTile *tile, gfloat sigma)
{
  gint area = tile->side * tile->side;
  NoveltyTile around;

  around.side = tile->side;
  for (gint i = 0; i < area; i++)
    around.at[i] = tile->at[i];
  novelty_tile_blur (&around, sigma);
  for (gint i = 0; i < area; i++) {
    gfloat weight = tile->at[i][NOVELTY_WEIGHT];

    tile->at[i] = (tile->at[i] - around.at[i]) * weight;
    tile->at[i][NOVELTY_WEIGHT] = weight;
  }
  normalise (tile);

  for (gint i = 0; i < area; i++)
    around.at[i] = tile->at[i] * tile->at[i];
  novelty_tile_blur (&around, sigma);
  for (gint i = 0; i < area; i++) {
    gfloat gain =
        1 / sqrtf (novelty_colour_sum (around.at[i]) + CONTRAST_FLOOR);

    tile->at[i] *= (NoveltyPixel){ gain, gain, gain, 1 };
  }
  normalise (tile);
}
