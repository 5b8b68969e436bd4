/* SPDX-License-Identifier: LGPL-2.1-or-later */

#include "hue.h"
#include "simd.h"

#include <math.h>

#define SIZE NOVELTY_PATCH_SIZE
#define QUADRANT (NOVELTY_HUE_BINS / 4)
#define SATURATION_ONE 65536.0f
/* Too small to change any other whole number that it is added to. */
#define NEVER_ZERO 1e-9f
/* Neighbours often share a bin. Taking turns at several histograms saves each
 * from waiting for the last one's addition. */
#define TURNS 4

/* The borders between the bins of one quadrant: tan ((2 i + 1) pi / 32), over
 * the square root of 3 in the paper's equation 3. */
static const gfloat borders[QUADRANT] = { 0.0568640382f, 0.175137289f,
  0.308600148f, 0.473819121f, 0.703503339f, 1.08014638f, 1.90326877f,
  5.86193566f };

typedef struct
{
  gint32 bin[SIZE * SIZE], saturation[SIZE * SIZE];
} Votes;

/* @x and @y are 2R - G - B and G - B. */
NOVELTY_INLINE gint32
find_bin (gfloat x, gfloat y)
{
  gfloat tangent = fabsf (y) / (fabsf (x) + NEVER_ZERO);
  gint32 from_axis = 0;

#pragma GCC unroll 8
  for (gint i = 0; i < QUADRANT; i++)
    from_axis += tangent > borders[i];

  gint32 from_cyan = x < 0 ? from_axis : 2 * QUADRANT - from_axis;

  return (y < 0 ? -from_cyan : from_cyan) & (NOVELTY_HUE_BINS - 1);
}

NOVELTY_VECTORISED static void
cast_votes (Votes *restrict votes, const guint8 *red, const guint8 *green,
    const guint8 *blue, gssize stride, gint rows)
{
  for (gssize y = 0; y < rows; y++) {
    for (gssize x = 0; x < SIZE; x++) {
      gint16 r = red[y * stride + x], g = green[y * stride + x];
      gint16 b = blue[y * stride + x], sum = (gint16) (r + g + b);
      gint16 chroma =
          (gint16) (sum - 3 * novelty_min16 (novelty_min16 (r, g), b));

      votes->bin[y * SIZE + x] =
          find_bin ((gint16) (2 * r - g - b), (gint16) (g - b));
      votes->saturation[y * SIZE + x] =
          (gint32) (SATURATION_ONE * chroma / novelty_max16 (sum, 1));
    }
  }
}

void
novelty_hue_histogram (gfloat bins[NOVELTY_HUE_BINS],
    const NoveltyPicture *picture, const NoveltyPatch *patch)
{
  gssize corner = (gssize) patch->y * picture->width + patch->x;
  gint32 turns[TURNS][NOVELTY_HUE_BINS] = { 0 }, total = 0;
  Votes votes;

  g_return_if_fail (patch->width == SIZE && patch->height <= SIZE);

  cast_votes (&votes, picture->rgb[0] + corner, picture->rgb[1] + corner,
      picture->rgb[2] + corner, picture->width, patch->height);
  for (gint i = 0; i < SIZE * patch->height; i += TURNS)
    for (gint turn = 0; turn < TURNS; turn++)
      turns[turn][votes.bin[i + turn]] += votes.saturation[i + turn];

  for (gint m = 0; m < NOVELTY_HUE_BINS; m++) {
    for (gint turn = 1; turn < TURNS; turn++)
      turns[0][m] += turns[turn][m];
    total += turns[0][m];
  }
  for (gint m = 0; m < NOVELTY_HUE_BINS; m++)
    bins[m] =
        total ? (gfloat) turns[0][m] / (gfloat) total : 1.0f / NOVELTY_HUE_BINS;
}
