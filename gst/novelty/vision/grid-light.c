/* SPDX-License-Identifier: LGPL-2.1-or-later */

#include "grid-light.h"
#include "logarithm.h"

/* Added to intensity, whose mean is 1, so that noise in shadows stays small. */
#define INTENSITY_FLOOR 0.15f
#define COLOUR_FLOOR 0.225f

NOVELTY_VECTORISED static guint32
light_sum (const guint8 *plane, gsize length)
{
  guint32 sum = 0;

  for (gsize i = 0; i < length; i++)
    sum += plane[i];
  return sum;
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
  gsize pixels = (gsize) picture->width * picture->height;
  gfloat means[3], gains[3];

  for (gint c = 0; c < 3; c++)
    means[c] = (gfloat) light_sum (picture->rgb[c], pixels) / (gfloat) pixels;
  /* Under coloured light one channel may hold little but noise. */
  for (gint c = 0; c < 3; c++)
    gains[c] =
        0.25f / (MAX (means[c], (means[0] + means[1] + means[2]) / 12) + 1);
  for (gint y = 0; y < picture->height / 2; y++)
    light_remove_row (planes, picture, gains, y);
}
