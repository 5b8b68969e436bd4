/* SPDX-License-Identifier: LGPL-2.1-or-later */

#pragma once

#include "noise.h"

#define TEXTURE_LEVELS 6

/* Red, green, blue and a spare, from 0 to 1. */
typedef float Colour __attribute__ ((vector_size (4 * sizeof (float))));

/* Gives a surface's colour at a position in metres. */
typedef Colour (*Paint) (guint32 seed, float x, float y);

/* A painted surface, with ever coarser copies against aliasing. */
typedef struct
{
  gint width, height;
  Colour *levels[TEXTURE_LEVELS];
} Texture;

void texture_init (
    Texture *texture, float width, float height, Paint paint, guint32 seed);
void texture_clear (Texture *texture);

/* Picks the level for pixels that each cover @footprint metres. */
gint texture_level_for (float footprint);
Colour texture_sample (const Texture *texture, gint level, float x, float y);

static inline Colour
blend (Colour from, Colour to, float share)
{
  return from + (to - from) * share;
}
