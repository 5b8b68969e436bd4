/* SPDX-License-Identifier: LGPL-2.1-or-later */

/* The arena's floor and walls, with their lighting painted in. Nothing in them
 * is orange. Lengths are in metres. */

#pragma once

#include "texture.h"

#define ARENA_LENGTH 6.0f
#define ARENA_WIDTH 4.5f
#define ARENA_PERIMETER (2 * (ARENA_LENGTH + ARENA_WIDTH))
#define WALL_HEIGHT 2.0f

Colour paint_floor (guint32 seed, float x, float y);
/* @along runs anticlockwise round all four walls, from the origin. */
Colour paint_walls (guint32 seed, float along, float up);
