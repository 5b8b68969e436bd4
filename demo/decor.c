/* SPDX-License-Identifier: LGPL-2.1-or-later */

#include "decor.h"

#define TILE 0.5f
#define PANEL 1.5f
#define SKIRTING 0.1f

static const Colour paints[] = {
  { 0.20f, 0.42f, 0.66f },
  { 0.18f, 0.56f, 0.56f },
  { 0.38f, 0.60f, 0.36f },
  { 0.48f, 0.40f, 0.68f },
  { 0.52f, 0.70f, 0.84f },
  { 0.16f, 0.24f, 0.40f },
};
static const Colour chalk = { 0.86f, 0.88f, 0.90f };
static const Colour slate = { 0.17f, 0.19f, 0.23f };

static Colour
pick_paint (guint32 seed, guint32 index)
{
  return paints[hash (seed, index) % G_N_ELEMENTS (paints)];
}

/* How much of a texel lies in a shape whose edge is @distance outside it. */
static float
inside (float distance)
{
  return ease (0.5f + distance / 0.012f);
}

static float
distance_to_multiple (float x, float period)
{
  return period * (0.5f - fabsf (fraction (x / period) - 0.5f));
}

static float
joint (float x, float period, float width)
{
  return inside (width / 2 - distance_to_multiple (x, period));
}

static float
grain (guint32 seed, float x, float y)
{
  return 1 + 0.04f * smooth_noise (seed, 5 * x, 5 * y) +
      0.03f * smooth_noise (seed + 1, 40 * x, 40 * y);
}

static float
shade_near_corner (float distance)
{
  return 1 - 0.3f * expf (-distance / 0.2f);
}

Colour
paint_floor (guint32 seed, float x, float y)
{
  float to_wall = MIN (MIN (x, ARENA_LENGTH - x), MIN (y, ARENA_WIDTH - y));
  gboolean dark = ((gint) (x / TILE) + (gint) (y / TILE)) % 2;
  Colour colour = blend (chalk, pick_paint (seed, 0), 0.16f) *
      ((dark ? 0.66f : 0.78f) + 0.03f * cell_noise (seed, x / TILE, y / TILE));

  colour = blend (colour, slate,
      0.45f * MAX (joint (x, TILE, 0.014f), joint (y, TILE, 0.014f)));
  return colour * grain (seed, x, y) * shade_near_corner (to_wall);
}

static Colour
paint_bricks (guint32 seed, float x, float y)
{
  const float length = 0.3f, height = 0.125f;

  x += floorf (y / height) * length / 2;
  return blend (pick_paint (seed, 1) *
          (1 + 0.14f * cell_noise (seed, x / length, y / height)),
      chalk, 0.6f * MAX (joint (x, length, 0.016f), joint (y, height, 0.016f)));
}

static Colour
paint_boards (guint32 seed, float x, float y)
{
  const float width = PANEL / 8;
  float tone = 1 + 0.1f * cell_noise (seed, x / width, 0) +
      0.06f * smooth_noise (seed, 50 * x, 2 * y);

  return blend (
      pick_paint (seed, 1) * tone, slate, 0.7f * joint (x, width, 0.014f));
}

/* Overlapping discs, in a frame on a pale wall. */
static Colour
paint_picture (guint32 seed, float x, float y)
{
  float to_edge =
      MIN (0.45f - fabsf (x - PANEL / 2), 0.32f - fabsf (y - 0.72f));
  Colour picture = chalk;

  for (guint i = 0; i < 5; i++) {
    float dx = x - PANEL / 2 - 0.35f * cell_noise (seed, i, 0);
    float dy = y - 0.72f - 0.22f * cell_noise (seed, i, 1);

    picture = blend (picture, pick_paint (seed, i),
        inside (0.24f - 0.035f * i - hypotf (dx, dy)));
  }

  Colour wall = blend (chalk, pick_paint (seed, 1), 0.15f);

  return blend (
      blend (wall, slate, inside (to_edge + 0.03f)), picture, inside (to_edge));
}

static Colour
paint_chevrons (guint32 seed, float x, float y)
{
  float from_middle = fabsf (y - 0.4f - 0.1f * (hash (seed, 2) % 5));

  return blend (pick_paint (seed, 1), chalk,
      joint (x + from_middle, PANEL / 4, 0.14f) * inside (0.18f - from_middle));
}

Colour
paint_walls (guint32 seed, float along, float up)
{
  static const Paint styles[] = { paint_bricks, paint_picture, paint_boards,
    paint_chevrons, paint_picture };
  guint panel = (guint) (along / PANEL);
  float x = along - panel * PANEL;
  float on_wall = fmodf (along, ARENA_PERIMETER / 2);
  float to_corner = MIN (MIN (on_wall, ARENA_PERIMETER / 2 - on_wall),
      fabsf (on_wall - ARENA_LENGTH));
  float lamp = 0.88f + 0.2f * expf (-hypotf (2 * x - PANEL, WALL_HEIGHT - up));
  Colour colour =
      styles[(seed + panel) % G_N_ELEMENTS (styles)](hash (seed, panel), x, up);

  colour = blend (colour, slate,
      MAX (joint (along, PANEL, 0.04f), joint (up, WALL_HEIGHT, 2 * SKIRTING)));
  return colour * grain (seed, along, up) * lamp *
      shade_near_corner (to_corner);
}
