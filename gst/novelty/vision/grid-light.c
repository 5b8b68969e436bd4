/* SPDX-License-Identifier: LGPL-2.1-or-later */

#include "grid-light.h"
#include "blocks.h"
#include "logarithm.h"

#include <math.h>

/* Added to intensity, whose mean is 1, so that noise in shadows stays small. */
#define INTENSITY_FLOOR 0.15f
#define COLOUR_FLOOR 0.225f

/* Tints closer than this to the light's count fully towards it. */
#define TINT_SPREAD 0.03f
#define TINT_ROUNDS 8
/* Under coloured light a channel may hold little but noise, so none is raised
 * by more than this many times what the strongest is. */
#define MOST_TINT 4.0f

/* The colour of the light, as red and blue against a green of 1. It is the
 * geometric median of the blocks' tints: a large coloured object would pull a
 * mean along, and so change how every other cell looks. */
static void
find_tint (const gint *sums, gsize blocks, gfloat tint[3])
{
  g_autofree gfloat *fields = g_new (gfloat, 3 * blocks);
  gfloat *reds = fields, *blues = fields + blocks,
         *weights = fields + 2 * blocks;
  gfloat black = NOVELTY_BLOCK * NOVELTY_BLOCK, red = 0, blue = 0;

  for (gsize i = 0; i < blocks; i++) {
    gfloat green = (gfloat) sums[blocks + i] + black;

    reds[i] = novelty_log (((gfloat) sums[i] + black) / green);
    blues[i] = novelty_log (((gfloat) sums[2 * blocks + i] + black) / green);
  }
  for (gint round = 0; round < TINT_ROUNDS; round++) {
    gfloat total = 0, red_sum = 0, blue_sum = 0,
           spread = round ? TINT_SPREAD : 100;

    /* Dark blocks have no reliable tint. */
    for (gsize i = 0; i < blocks; i++)
      weights[i] =
          sqrtf (((gfloat) (sums[i] + sums[blocks + i] + sums[2 * blocks + i]) +
                     black) /
              ((reds[i] - red) * (reds[i] - red) +
                  (blues[i] - blue) * (blues[i] - blue) + spread * spread));
    for (gsize i = 0; i < blocks; i++) {
      total += weights[i];
      red_sum += weights[i] * reds[i];
      blue_sum += weights[i] * blues[i];
    }
    red = red_sum / total;
    blue = blue_sum / total;
  }
  tint[0] = (gfloat) exp ((gdouble) red);
  tint[1] = 1;
  tint[2] = (gfloat) exp ((gdouble) blue);
}

NOVELTY_INLINE gfloat
quad (const guint8 *top, gssize width, gssize x)
{
  return (gfloat) (guint16) (top[2 * x] + top[2 * x + 1] + top[width + 2 * x] +
      top[width + 2 * x + 1]);
}

NOVELTY_INLINE gint16
to_fixed (gfloat value)
{
  gint fixed = (gint) (value * NOVELTY_LIGHT_ONE + NOVELTY_LIGHT_ZERO + 0.5f);

  return (gint16) CLAMP (fixed, 0, G_MAXINT16);
}

NOVELTY_VECTORISED static void
light_remove_row (NoveltyPlane planes[3], const NoveltyPicture *picture,
    const gfloat gains[3], gint y)
{
  gssize width = picture->width;
  const guint8 *red = picture->rgb[0] + width * 2 * y,
               *green = picture->rgb[1] + width * 2 * y,
               *blue = picture->rgb[2] + width * 2 * y;
  gint16 *intensity = novelty_plane_row (&planes[0], y),
         *red_green = novelty_plane_row (&planes[1], y),
         *yellow_blue = novelty_plane_row (&planes[2], y);
  gfloat red_gain = gains[0], green_gain = gains[1], blue_gain = gains[2];

  NOVELTY_INDEPENDENT
  for (gssize x = 0; x < width / 2; x++) {
    gfloat r = quad (red, width, x) * red_gain,
           g = quad (green, width, x) * green_gain,
           b = quad (blue, width, x) * blue_gain;
    gfloat grey = (r + g + b) * (1 / 3.0f), scale = 1 / (grey + COLOUR_FLOOR);

    intensity[x] = to_fixed (novelty_log (grey + INTENSITY_FLOOR));
    red_green[x] = to_fixed ((r - g) * scale);
    yellow_blue[x] = to_fixed (((r + g) / 2 - b) * scale);
  }
}

void
novelty_remove_light (NoveltyPlane planes[3], const NoveltyPicture *picture)
{
  gsize pixels = (gsize) picture->width * picture->height,
        blocks = pixels / NOVELTY_BLOCK / NOVELTY_BLOCK;
  g_autofree gint *sums = novelty_sum_blocks (picture);
  gfloat tint[3], gains[3], level = 1;

  find_tint (sums, blocks, tint);

  gfloat strongest = fmaxf (tint[0], fmaxf (tint[1], tint[2]));

  for (gsize c = 0; c < 3; c++) {
    gint64 total = 0;

    for (gsize i = 0; i < blocks; i++)
      total += sums[c * blocks + i];
    gains[c] = MIN (strongest / tint[c], MOST_TINT);
    level += gains[c] * (gfloat) total / (gfloat) (3 * pixels);
  }
  for (gsize c = 0; c < 3; c++)
    gains[c] /= 4 * level;
  for (gint y = 0; y < picture->height / 2; y++)
    light_remove_row (planes, picture, gains, y);
}
