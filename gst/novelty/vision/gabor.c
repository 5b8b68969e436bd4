/* SPDX-License-Identifier: LGPL-2.1-or-later */

/* Each filter is a wave down the picture times a wave along it. Five passes
 * down serve all four orientations, and the two diagonals also share their
 * passes along. */

#include "gabor.h"
#include "simd.h"

#define RADIUS 4
G_STATIC_ASSERT (RADIUS <= NOVELTY_PLANE_MARGIN);

/* Short enough for the first pass's results to stay in the level 1 cache. */
#define STRETCH 1024
#define DOWN_LENGTH (STRETCH + 8 * RADIUS)

/* The taps from the centre outwards, as fractions of 65536: the envelope, and
 * the envelope times the cosine and sine of pi/2 (straight) and pi/sqrt(8)
 * (slanted) radians a pixel. */
typedef gint16 Taps[RADIUS + 1];
static const Taps envelope = { 13380, 11808, 8115, 4344, 1811 };
static const Taps straight_cos = { 13380, 0, -8115, 0, 1811 };
static const Taps straight_sin = { 0, 11808, 0, -4344, 0 };
static const Taps slanted_cos = { 13380, 5243, -4916, -4265, -482 };
static const Taps slanted_sin = { 0, 10580, 6457, -823, -1745 };

typedef struct
{
  gint16 envelope[DOWN_LENGTH];
  gint16 straight_cos[DOWN_LENGTH], straight_sin[DOWN_LENGTH];
  gint16 slanted_cos[DOWN_LENGTH], slanted_sin[DOWN_LENGTH];
} Down;

/* A filter that is even if it has a centre tap, and otherwise odd. */
NOVELTY_INLINE gint16
filter (const gint16 *at, gssize step, const Taps taps, gint gain)
{
  gint16 sum = novelty_scale16 (*at, (gint16) (taps[0] * gain));

#pragma GCC unroll 4
  for (gint i = 1; i <= RADIUS; i++) {
    gint16 after = at[i * step], before = at[-i * step];
    gint16 pair = (gint16) (taps[0] ? after + before : after - before);

    sum = (gint16) (sum + novelty_scale16 (pair, (gint16) (taps[i] * gain)));
  }
  return sum;
}

NOVELTY_INLINE gint16
along (const gint16 *at, const Taps taps)
{
  return filter (at, 1, taps, NOVELTY_GABOR_GAIN);
}

/* hypot() to within 1%, as the greater of two tangents to the circle. */
NOVELTY_INLINE gint16
magnitude (gint16 real, gint16 imaginary)
{
  gint16 a = novelty_abs16 (real);
  gint16 b = novelty_abs16 (imaginary);
  gint16 major = novelty_max16 (a, b), minor = novelty_min16 (a, b);
  gint16 flat = (gint16) (major + novelty_scale16 (minor, 10240));
  gint16 steep = (gint16) (major + minor - novelty_scale16 (major, 10240) -
      novelty_scale16 (minor, 29184));

  return novelty_max16 (flat, steep);
}

NOVELTY_VECTORISED static void
gabor_down (Down *restrict down, const gint16 *restrict from, gssize stride,
    gssize length)
{
  for (gssize i = 0; i < length; i++) {
    down->envelope[i] = filter (from + i, stride, envelope, 1);
    down->straight_cos[i] = filter (from + i, stride, straight_cos, 1);
    down->straight_sin[i] = filter (from + i, stride, straight_sin, 1);
    down->slanted_cos[i] = filter (from + i, stride, slanted_cos, 1);
    down->slanted_sin[i] = filter (from + i, stride, slanted_sin, 1);
  }
}

NOVELTY_VECTORISED static void
gabor_straight (gint16 *restrict at_0, gint16 *restrict at_90,
    const Down *restrict down, gssize length)
{
  for (gssize i = 0; i < length; i++) {
    const gint16 *smooth = down->envelope + RADIUS + i;

    at_0[i] =
        magnitude (along (smooth, straight_cos), along (smooth, straight_sin));
    at_90[i] = magnitude (along (down->straight_cos + RADIUS + i, envelope),
        along (down->straight_sin + RADIUS + i, envelope));
  }
}

NOVELTY_VECTORISED static void
gabor_slanted (gint16 *restrict at_45, gint16 *restrict at_135,
    const Down *restrict down, gssize length)
{
  for (gssize i = 0; i < length; i++) {
    gint16 cos_cos = along (down->slanted_cos + RADIUS + i, slanted_cos);
    gint16 cos_sin = along (down->slanted_cos + RADIUS + i, slanted_sin);
    gint16 sin_cos = along (down->slanted_sin + RADIUS + i, slanted_cos);
    gint16 sin_sin = along (down->slanted_sin + RADIUS + i, slanted_sin);

    at_45[i] =
        magnitude ((gint16) (cos_cos - sin_sin), (gint16) (sin_cos + cos_sin));
    at_135[i] =
        magnitude ((gint16) (cos_cos + sin_sin), (gint16) (sin_cos - cos_sin));
  }
}

void
novelty_gabor (
    NoveltyPlane energy[NOVELTY_ORIENTATIONS], const NoveltyPlane *intensity)
{
  gssize span = novelty_plane_span (intensity);
  _Alignas(32) Down down;

  for (gssize at = 0; at < span; at += STRETCH) {
    gssize length = MIN (STRETCH, span - at);

    gabor_down (&down, intensity->data + at - RADIUS, intensity->stride,
        length + 2L * RADIUS);
    gabor_straight (energy[0].data + at, energy[2].data + at, &down, length);
    gabor_slanted (energy[1].data + at, energy[3].data + at, &down, length);
  }
}
