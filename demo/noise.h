/* SPDX-License-Identifier: LGPL-2.1-or-later */

/* Randomness as a function of position, so that any frame or texel can be made
 * without those before it. */

#pragma once

#include <glib.h>
#include <math.h>

static inline guint32
hash (guint32 a, guint32 b)
{
  guint32 h = a * 0x9e3779b1u + b * 0x6a09e667u + 0x3c6ef372u;

  h = (h ^ h >> 15) * 0xbb67ae85u;
  h = (h ^ h >> 13) * 0xa54ff53bu;
  return h ^ h >> 16;
}

/* From -1 to 1, unrelated from one cell to the next. */
static inline float
cell_noise (guint32 seed, float x, float y)
{
  guint32 h = hash (hash (seed, (gint) floorf (x)), (gint) floorf (y));

  return (float) (h >> 8) / (1 << 23) - 1;
}

static inline float
lerp (float from, float to, float share)
{
  return from + (to - from) * share;
}

/* Rises smoothly from 0 to 1 as @x does. */
static inline float
ease (float x)
{
  x = CLAMP (x, 0, 1);
  return x * x * (3 - 2 * x);
}

static inline float
fraction (float x)
{
  return x - floorf (x);
}

/* From -1 to 1, with about one hill to a cell. */
static inline float
smooth_noise (guint32 seed, float x, float y)
{
  float across = ease (fraction (x));

  return lerp (
      lerp (cell_noise (seed, x, y), cell_noise (seed, x + 1, y), across),
      lerp (
          cell_noise (seed, x, y + 1), cell_noise (seed, x + 1, y + 1), across),
      ease (fraction (y)));
}
