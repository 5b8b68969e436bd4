/* SPDX-License-Identifier: LGPL-2.1-or-later */

#include "colours.h"

#include <math.h>

/* The chroma from which a pixel counts wholly as coloured. */
#define VIVID 48.0f
/* A histogram needs no more than every third pixel each way. */
#define STEP 3

/* Shares @weight between two levels, so that no bin has a hard edge. */
static void
add (gfloat *bins, gint hue, gfloat level, gfloat weight)
{
  gint lower = MIN ((gint) level, NOVELTY_COLOUR_LEVELS - 2);
  gfloat *bin = bins + hue * NOVELTY_COLOUR_LEVELS + lower;

  bin[0] += weight * ((gfloat) lower + 1 - level);
  bin[1] += weight * (level - (gfloat) lower);
}

static void
add_pixel (gfloat *bins, const guint8 *pixel, gfloat weight)
{
  gfloat r = pixel[0], g = pixel[1], b = pixel[2];
  gfloat x = r - (g + b) / 2, y = sqrtf (0.75f) * (g - b);
  gfloat level = (r + g + b) * (NOVELTY_COLOUR_LEVELS - 1) / (3 * 255);
  gfloat hue = (atan2f (y, x) / (2 * (gfloat) G_PI) + 1) * NOVELTY_COLOUR_HUES;
  gfloat coloured = weight * MIN (sqrtf (x * x + y * y) / VIVID, 1);
  gfloat next = hue - floorf (hue);

  add (bins, (gint) hue % NOVELTY_COLOUR_HUES, level, coloured * (1 - next));
  add (bins, ((gint) hue + 1) % NOVELTY_COLOUR_HUES, level, coloured * next);
  add (bins, NOVELTY_COLOUR_HUES, level, weight - coloured);
}

void
novelty_colour_histogram (gfloat *bins, const guint8 *rgb, gint side)
{
  gfloat total = 0;

  for (gint i = 0; i < NOVELTY_COLOUR_BINS; i++)
    bins[i] = 0;
  for (gint y = STEP / 2; y < side; y += STEP)
    for (gint x = STEP / 2; x < side; x += STEP) {
      /* The edge of a box is the likeliest to be background. */
      gfloat weight =
          (gfloat) ((x + 1) * (side - x)) * (gfloat) ((y + 1) * (side - y));

      add_pixel (bins, rgb + 3 * (y * side + x), weight);
      total += weight;
    }
  for (gint i = 0; i < NOVELTY_COLOUR_BINS; i++)
    bins[i] = sqrtf (bins[i] / total);
}
