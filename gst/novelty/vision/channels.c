/* SPDX-License-Identifier: LGPL-2.1-or-later */

#include "channels.h"
#include "simd.h"
#include "visionorc.h"

/* Hue is not seen below this fraction of the brightest pixel. */
#define DARK_DIVISOR 10

/* Twice the broadly tuned response to the first of three primaries. */
NOVELTY_INLINE gint16
tuned (gint16 primary, gint16 second, gint16 third)
{
  return novelty_max16 ((gint16) (2 * primary - second - third), 0);
}

NOVELTY_VECTORISED static void
oppose_colours (gint16 *restrict red_green, gint16 *restrict blue_yellow,
    const guint8 *red, const guint8 *green, const guint8 *blue, gint16 dark,
    gint length)
{
  for (gint x = 0; x < length; x++) {
    gint16 r = red[x], g = green[x], b = blue[x], sum = (gint16) (r + g + b);
    gint16 yellow = novelty_max16 ((gint16) (novelty_min16 (r, g) - b), 0);
    gint16 rg = (gint16) (tuned (r, g, b) - tuned (g, r, b));
    gint16 by = (gint16) (tuned (b, r, g) - 2 * yellow);
    gfloat scale = sum > dark ? 1.5f * NOVELTY_OPPONENCY_ONE : 0;
    gfloat gain = scale / novelty_max16 (sum, 1);

    red_green[x] =
        (gint16) ((gint16) ((gfloat) rg * gain) + NOVELTY_OPPONENCY_ZERO);
    blue_yellow[x] =
        (gint16) ((gint16) ((gfloat) by * gain) + NOVELTY_OPPONENCY_ZERO);
  }
}

void
novelty_split_channels (const NoveltyPicture *picture, NoveltyPlane *intensity,
    NoveltyPlane *red_green, NoveltyPlane *blue_yellow)
{
  const gint width = picture->width, gain = NOVELTY_INTENSITY_ONE / 3;
  guint8 *const *rgb = picture->rgb;

  novelty_orc_intensity (intensity->data, novelty_plane_pitch (intensity, 1),
      rgb[0], width, rgb[1], width, rgb[2], width, gain, width,
      picture->height);

  gint16 dark =
      (gint16) (novelty_plane_isolate (intensity) / gain / DARK_DIVISOR);

  for (gint y = 0, at = 0; y < picture->height; y++, at += width)
    oppose_colours (novelty_plane_row (red_green, y),
        novelty_plane_row (blue_yellow, y), rgb[0] + at, rgb[1] + at,
        rgb[2] + at, dark, width);
}
