/* SPDX-License-Identifier: LGPL-2.1-or-later */

#include "vision/grid.h"
#include "checkasm.h"
#include "vision/grid-light.h"
#include "vision/reference.h"
#include "vision/scenes.h"

#include <math.h>

/* The square root magnifies the rounding of the faintest energies. */
#define TOLERANCE 6

typedef struct
{
  Trial *trial;
  gint columns, rows;
  const guint8 *channel; /* the next to be checked */
} Descriptors;

/* @map round (@x, @y), weighted by five taps each way. */
static gdouble
filter (
    const Map *map, gint x, gint y, const gdouble *across, const gdouble *down)
{
  gdouble sum = 0;

  for (gint j = -2; j <= 2; j++)
    for (gint i = -2; i <= 2; i++)
      sum += across[i + 2] * down[j + 2] *
          PIXEL (map, CLAMP (x + i, 0, map->width - 1),
              CLAMP (y + j, 0, map->height - 1));
  return sum;
}

static const gdouble slope[] = { 0, -0.5, 0, 0.5, 0 },
                     narrow[] = { 0, 0.25, 0.5, 0.25, 0 },
                     wide[] = { 0.0625, 0.25, 0.375, 0.25, 0.0625 };

static Map *
pool (const Map *map, gint columns)
{
  g_autoptr (Map) half = reference_reduce (map);

  return half->width == columns ? g_steal_pointer (&half)
                                : pool (half, columns);
}

/* The next channel is the root of the mean of the positive part of @energy. */
static void
expect_energy (Descriptors *got, Map *energy, gdouble gain)
{
  FOR_EACH_PIXEL (energy, x, y)
    PIXEL (energy, x, y) = fmax (PIXEL (energy, x, y), 0);

  g_autoptr (Map) pooled = pool (energy, got->columns);

  FOR_EACH_PIXEL (pooled, x, y)
    trial_expect (got->trial, *got->channel++,
        fmin (gain * sqrt (PIXEL (pooled, x, y) + 0.001), 255), TOLERANCE);
}

static void
expect_colour (Descriptors *got, Map *const opponents[2])
{
  g_autoptr (Map) energy = map_new (opponents[0]->width, opponents[0]->height);

  for (gint i = 0; i < 6; i++) {
    gdouble angle = i / 2 * G_PI / 3 + i % 2 * G_PI;

    FOR_EACH_PIXEL (energy, x, y)
      PIXEL (energy, x, y) = cos (angle) * PIXEL (opponents[0], x, y) +
          sin (angle) * PIXEL (opponents[1], x, y);
    expect_energy (got, energy, 185);
  }
  for (gint i = 0; i < 2; i++) {
    FOR_EACH_PIXEL (energy, x, y)
      PIXEL (energy, x, y) = fabs (filter (opponents[i], x, y, slope, narrow)) +
          fabs (filter (opponents[i], x, y, narrow, slope));
    expect_energy (got, energy, 230);
  }
}

static void
expect_shape (Descriptors *got, const Map *light, gdouble gain)
{
  static const gdouble directions[][2] = { { 1, 0 }, { 0.75, 0.75 }, { 0, 1 },
    { -0.75, 0.75 } };
  g_autoptr (Map) energy = map_new (light->width, light->height);
  gssize cells = got->columns * got->rows;

  for (gint i = 0; i < 4; i++) {
    const gdouble *d = directions[i];

    FOR_EACH_PIXEL (energy, x, y) {
      gdouble dx = filter (light, x, y, slope, narrow),
              dy = filter (light, x, y, narrow, slope);

      PIXEL (energy, x, y) =
          fabs (dx * d[0] + dy * d[1]) - fabs (dy * d[0] - dx * d[1]);
    }
    expect_energy (got, energy, gain);
  }
  /* Corners are the weakest of those four. */
  for (gssize i = 0; i < cells; i++, got->channel++) {
    gdouble corner = 255;

    for (gint back = 1; back <= 4; back++)
      corner = fmin (corner, 1.6 * got->channel[-back * cells]);
    trial_expect (got->trial, *got->channel, corner, 1);
  }
  for (gint sign = 1; sign >= -1; sign -= 2) {
    FOR_EACH_PIXEL (energy, x, y)
      PIXEL (energy, x, y) =
          sign * (PIXEL (light, x, y) - filter (light, x, y, wide, wide));
    expect_energy (got, energy, 1.4 * gain);
  }
}

static void
remove_light (Map *maps[3], const Scene *picture)
{
  NoveltyPlane planes[3];

  for (gint c = 0; c < 3; c++)
    novelty_plane_init (&planes[c], picture->width / 2, picture->height / 2);
  novelty_remove_light (planes, picture);
  for (gint c = 0; c < 3; c++) {
    maps[c] = map_new (planes[c].width, planes[c].height);
    FOR_EACH_PIXEL (maps[c], x, y)
      PIXEL (maps[c], x, y) = (gdouble) (novelty_plane_row (&planes[c], y)[x] -
                                  NOVELTY_LIGHT_ZERO) /
          NOVELTY_LIGHT_ONE;
    novelty_plane_clear (&planes[c]);
  }
}

static void
check_grid (Trial *trial)
{
  gint columns = trial_size (trial, 1, 9, 20);
  gint rows = trial_size (trial, 1, 5, 15), cells = columns * rows;
  g_autoptr (Scene) picture =
      scene_new (columns * NOVELTY_GRID_CELL, rows * NOVELTY_GRID_CELL);
  g_autoptr (NoveltyGrid) grid =
      novelty_grid_new (picture->width, picture->height);
  g_autofree guint8 *values = g_malloc (cells * NOVELTY_GRID_CHANNELS);
  g_autofree guint8 *objectness = g_malloc (cells);
  Descriptors got = { trial, columns, rows, values };
  Map *light[3];

  trial_fill (trial, picture->rgb[0], 3 * picture->width * picture->height);
  TRIAL_RUN (trial)
    novelty_grid_describe (grid, picture, values, objectness);
  remove_light (light, picture);

  g_autoptr (Map) coarse = reference_reduce (light[0]);
  g_autoptr (Map) intensity = reference_reduce (coarse);

  FOR_EACH_PIXEL (intensity, x, y)
    trial_expect (
        trial, *got.channel++, 128 + 44 * PIXEL (intensity, x, y), 1.1);
  expect_colour (&got, light + 1);
  expect_shape (&got, light[0], 275);
  expect_shape (&got, coarse, 165);
  trial_expect (trial, got.channel - values, cells * NOVELTY_GRID_CHANNELS, 0);
  for (gint c = 0; c < 3; c++)
    g_free (light[c]);
}

const Kernel grid_kernels[] = {
  { "grid", check_grid },
  { 0 },
};
