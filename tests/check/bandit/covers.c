/* SPDX-License-Identifier: LGPL-2.1-or-later */

#include "covers.h"

#include <math.h>

#define SIDE 128
#define LEAVES 150

struct _Cover
{
  guint8 rgb[SIDE][SIDE][3];
};

static void
pick_colour (GRand *rand, const gdouble *tint, guint8 *colour)
{
  gdouble grey = g_rand_double_range (rand, 10, 245);

  for (gint c = 0; c < 3; c++) {
    gdouble level = grey + tint[c] + g_rand_double_range (rand, -40, 40);

    colour[c] = (guint8) CLAMP (level, 0, 255);
  }
}

static void
draw_ellipse (Cover *self, gdouble x, gdouble y, gdouble w, gdouble h,
    const guint8 *colour)
{
  for (gint row = (gint) fmax (y - h, 0); row < fmin (y + h, SIDE); row++)
    for (gint column = (gint) fmax (x - w, 0); column < fmin (x + w, SIDE);
         column++)
      if (pow ((column - x) / w, 2) + pow ((row - y) / h, 2) < 1)
        for (gint c = 0; c < 3; c++)
          self->rgb[row][column][c] = colour[c];
}

/* Ever smaller "dead leaves" have the statistics of photographs. Like real
 * covers, all share a layout: a figure in the middle and a line of letters. */
Cover *
cover_new (guint32 seed)
{
  Cover *self = g_new (Cover, 1);
  g_autoptr (GRand) rand = g_rand_new_with_seed (seed);
  gdouble tint[3];
  guint8 colour[3];

  for (gint c = 0; c < 3; c++)
    tint[c] = g_rand_double_range (rand, -50, 50);
  pick_colour (rand, tint, colour);
  draw_ellipse (self, 0, 0, 2 * SIDE, 2 * SIDE, colour);
  for (gint i = g_rand_int_range (rand, 0, 4),
            n = g_rand_int_range (rand, 10, LEAVES);
       i < n; i++) {
    gdouble radius = 0.35 * SIDE / pow (i + 1, 0.6),
            spread = i < 8 ? 0.25 : 0.5;
    gdouble x = 0.5 + g_rand_double_range (rand, -spread, spread);
    gdouble y = 0.5 + g_rand_double_range (rand, -spread, spread);

    pick_colour (rand, tint, colour);
    draw_ellipse (self, x * SIDE, y * SIDE, radius, radius, colour);
  }

  gdouble line = g_rand_boolean (rand) ? 0.14 : 0.84;

  pick_colour (rand, tint, colour);
  for (gint x = SIDE / 8; x < SIDE * 7 / 8; x += g_rand_int_range (rand, 5, 16))
    draw_ellipse (
        self, x, line * SIDE, 3, g_rand_double_range (rand, 5, 9), colour);
  return self;
}

void
cover_free (Cover *self)
{
  g_free (self);
}

/* @x and @y run from -1 to 1. */
static const guint8 *
colour_at (const Cover *self, gdouble x, gdouble y)
{
  gint column = (gint) ((x + 1) * SIDE / 2), row = (gint) ((y + 1) * SIDE / 2);

  return self->rgb[CLAMP (row, 0, SIDE - 1)][CLAMP (column, 0, SIDE - 1)];
}

void
cover_paint (const Cover *self, guint8 *rgb, gint width, gint height, gint x,
    gint y, gint w, gint h)
{
  for (gint row = MAX (y, 0); row < MIN (y + h, height); row++)
    for (gint column = MAX (x, 0); column < MIN (x + w, width); column++)
      for (gint c = 0; c < 3; c++) {
        gint sum = 0;

        for (gint i = 0; i < 9; i++)
          sum +=
              colour_at (self, (2 * (column - x) + (i % 3 + 0.5) / 1.5) / w - 1,
                  (2 * (row - y) + (i / 3 + 0.5) / 1.5) / h - 1)[c];
        rgb[3 * (row * width + column) + c] = (guint8) (sum / 9);
      }
}

/* Blurs along the rows and transposes, so that twice blurs both ways. */
static void
blur_and_turn (guint8 *to, const guint8 *from, gint side, gdouble sigma)
{
  gint radius = (gint) ceil (2.5 * sigma);
  g_autofree gdouble *taps = g_new (gdouble, radius + 1);

  for (gint i = 0; i <= radius; i++)
    taps[i] = exp (-i * i / (2 * sigma * sigma));
  for (gint i = 0; i < 3 * side * side; i++) {
    gint x = i / 3 % side, y = i / 3 / side;
    gdouble sum = 0, weight = 0;

    for (gint k = MAX (-radius, -x); k <= MIN (radius, side - 1 - x); k++) {
      sum += taps[ABS (k)] * from[i + 3 * k];
      weight += taps[ABS (k)];
    }
    to[3 * (x * side + y) + i % 3] = (guint8) lrint (sum / weight);
  }
}

guint8 *
cover_photograph (const Cover *self, guint32 seed, gint side, gint pixels)
{
  g_autoptr (GRand) rand = g_rand_new_with_seed (seed);
  g_autoptr (Cover) table = cover_new (~seed);
  guint8 *rgb = g_malloc ((gsize) 3 * side * side);
  g_autofree guint8 *turned = g_malloc ((gsize) 3 * side * side);
  gdouble r[13];

  for (guint i = 0; i < G_N_ELEMENTS (r); i++)
    r[i] = g_rand_double_range (rand, -1, 1);

  gdouble angle = 0.7 * r[0], size = 0.8 + 0.2 * r[1];
  gdouble wide = sqrt (COVER_ASPECT) * (1 + 0.12 * r[2]);

  for (gint i = 0; i < side * side; i++) {
    gdouble u = (i % side * 2.0 + 1) / side - 1,
            v = (i / side * 2.0 + 1) / side - 1;
    gdouble du = u - 0.2 * r[3], dv = v - 0.2 * r[4];
    gdouble depth = size * (1 + 0.15 * (r[5] * du + r[6] * dv));
    gdouble x = (du * cos (angle) + dv * sin (angle)) / depth / wide;
    gdouble y = (dv * cos (angle) - du * sin (angle)) / depth * wide;
    const guint8 *colour = fabs (x) < 1 && fabs (y) < 1
        ? colour_at (self, x, y)
        : colour_at (table, u, v);
    gdouble glare =
        (0.4 + 0.4 * r[7]) * exp (-4 * (pow (u - r[8], 2) + pow (v - r[9], 2)));

    for (gint c = 0; c < 3; c++)
      rgb[3 * i + c] = (guint8) (255 * glare +
          (1 - glare) * (0.75 + 0.15 * r[10 + c]) * colour[c]);
  }
  blur_and_turn (turned, rgb, side, 0.6 * side / pixels);
  blur_and_turn (rgb, turned, side, 0.6 * side / pixels);
  return rgb;
}
