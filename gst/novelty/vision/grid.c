/* SPDX-License-Identifier: LGPL-2.1-or-later */

#include "grid.h"
#include "grid-light.h"
#include "scales.h"
#include "simd.h"
#include "visionorc.h"

#include <math.h>

/* The first channel of each kind. Most kinds come at two scales. */
enum
{
  INTENSITY = 0,
  HUES = 1,
  COLOUR_EDGES = 7,
  FINE = 9,
  COARSE = 16,
};

enum
{
  ORIENTATIONS = 0,
  CORNERS = 4,
  BLOBS = 5,
};

/* Gains that make the channels differ about equally between two visits. */
#define INTENSITY_GAIN 44.f
#define HUE_GAIN 185.f
#define COLOUR_EDGE_GAIN 230.f
#define FINE_GAIN 275.f
#define COARSE_GAIN 165.f
#define BLOB_GAIN 1.4f /* times that of the scale */

/* Keeps the square root of an energy from magnifying noise. */
#define ENERGY_FLOOR 0.001f

/* The planes of each scale. */
enum
{
  LIGHT = 0, /* intensity, red-green and yellow-blue */
  ENERGY = 3, /* up to four at a time */
  DOWN = 7,
  ACROSS,
  SCRATCH,
  PLANES,
};

/* A half, a quarter and an eighth of the picture's size. */
#define SCALES 3

struct _NoveltyGrid
{
  NoveltyPlane planes[SCALES][PLANES];
  guint8 *values; /* of the call in progress */
};

NoveltyGrid *
novelty_grid_new (gint width, gint height)
{
  NoveltyGrid *grid = g_new0 (NoveltyGrid, 1);

  for (gint s = 0; s < SCALES; s++)
    for (gint i = 0; i < PLANES; i++)
      novelty_plane_init (
          &grid->planes[s][i], width >> (s + 1), height >> (s + 1));
  return grid;
}

void
novelty_grid_free (NoveltyGrid *grid)
{
  for (gint s = 0; s < SCALES; s++)
    for (gint i = 0; i < PLANES; i++)
      novelty_plane_clear (&grid->planes[s][i]);
  g_free (grid);
}

gboolean
novelty_grid_fits (const NoveltyGrid *grid, const NoveltyPicture *picture)
{
  return 2 * grid->planes[0]->width == picture->width &&
      2 * grid->planes[0]->height == picture->height;
}

static gssize
count_cells (const NoveltyGrid *grid)
{
  return (gssize) grid->planes[SCALES - 1]->width *
      grid->planes[SCALES - 1]->height;
}

/* Reduces plane @index of @scale, in its like at each coarser scale, and
 * returns the one with a value for each cell. */
static const NoveltyPlane *
pool (NoveltyGrid *grid, gint scale, gint index)
{
  for (; scale < SCALES - 1; scale++) {
    novelty_plane_extend (&grid->planes[scale][index]);
    novelty_reduce (&grid->planes[scale + 1][index],
        &grid->planes[scale][index], &grid->planes[scale][SCRATCH]);
  }
  return &grid->planes[scale][index];
}

/* The square root evens out the variation of weak and strong energies. */
NOVELTY_VECTORISED static void
grid_compress (guint8 *restrict bytes, const NoveltyPlane *energy, gfloat gain)
{
  gssize width = energy->width;

  for (gint y = 0; y < energy->height; y++) {
    const gint16 *row = novelty_plane_row (energy, y);

    for (gssize x = 0; x < width; x++) {
      gint level = (gint) (gain *
              sqrtf ((gfloat) row[x] / NOVELTY_LIGHT_ONE + ENERGY_FLOOR) +
          0.5f);

      bytes[y * width + x] = (guint8) MIN (level, 255);
    }
  }
}

static void
store_energies (
    NoveltyGrid *grid, gint scale, gint count, gint channel, gfloat gain)
{
  for (gint i = 0; i < count; i++)
    grid_compress (grid->values + (channel + i) * count_cells (grid),
        pool (grid, scale, ENERGY + i), gain);
}

/* Smooths by [1 2 1] between values @step apart, into a border of @border. */
static void
smooth (NoveltyPlane *to, const NoveltyPlane *from, gssize step, gint border)
{
  gssize extra = border * (from->stride + 1);
  const gint16 *centre = from->data - extra;

  novelty_orc_smooth (to->data - extra, centre - step, centre, centre + step,
      (gint) (novelty_plane_span (from) + 2 * extra));
}

/* Sobel's gradient is the difference across each of these. */
static void
smooth_each_way (NoveltyPlane *planes, gint index)
{
  smooth (&planes[DOWN], &planes[index], planes->stride, 3);
  smooth (&planes[ACROSS], &planes[index], 1, 1);
}

static void
describe_colour (NoveltyGrid *grid)
{
  /* Cosines and sines of 0, 60 and 120 degrees. */
  static const gint16 axes[][2] = { { 32767, 0 }, { 16384, 28378 },
    { -16384, 28378 } };
  NoveltyPlane *p = grid->planes[0];
  gint span = (gint) novelty_plane_span (p);

  for (gint i = 0; i < 3; i++) {
    novelty_orc_hue_axis (p[ENERGY].data, p[ENERGY + 1].data, p[LIGHT + 1].data,
        p[LIGHT + 2].data, axes[i][0], axes[i][1], span);
    store_energies (grid, 0, 2, HUES + 2 * i, HUE_GAIN);
  }
  for (gint i = 0; i < 2; i++) {
    novelty_plane_extend (&p[LIGHT + 1 + i]);
    smooth_each_way (p, LIGHT + 1 + i);
    novelty_orc_edge_strength (p[ENERGY + i].data, p[DOWN].data - 1,
        p[DOWN].data + 1, p[ACROSS].data - p->stride,
        p[ACROSS].data + p->stride, span);
  }
  store_energies (grid, 0, 2, COLOUR_EDGES, COLOUR_EDGE_GAIN);
}

/* An outline has edges in every direction, where a line has them in one. */
static void
store_corners (guint8 *corners, guint8 *objectness, const guint8 *orientations,
    gssize cells)
{
  for (gssize i = 0; i < cells; i++) {
    gint weakest = 255, strongest = 0;

    for (gssize o = 0; o < 4; o++) {
      weakest = MIN (weakest, orientations[o * cells + i]);
      strongest = MAX (strongest, orientations[o * cells + i]);
    }
    corners[i] = (guint8) MIN (weakest * 8 / 5, 255);
    if (objectness)
      objectness[i] = (guint8) (255 * (weakest + 5) / (strongest + 5));
  }
}

static void
describe_shape (NoveltyGrid *grid, gint scale, gint channel, gfloat gain,
    guint8 *objectness)
{
  NoveltyPlane *p = grid->planes[scale];
  gint span = (gint) novelty_plane_span (p);
  gssize cells = count_cells (grid);

  smooth_each_way (p, LIGHT);
  novelty_orc_orientations (p[ENERGY].data, p[ENERGY + 1].data,
      p[ENERGY + 2].data, p[ENERGY + 3].data, p[DOWN].data - 1,
      p[DOWN].data + 1, p[ACROSS].data - p->stride, p[ACROSS].data + p->stride,
      span);
  store_energies (grid, scale, 4, channel + ORIENTATIONS, gain);
  store_corners (grid->values + (channel + CORNERS) * cells, objectness,
      grid->values + (channel + ORIENTATIONS) * cells, cells);

  smooth (&p[ACROSS], &p[DOWN], 1, 2);
  smooth (&p[DOWN], &p[ACROSS], p->stride, 1);
  smooth (&p[ACROSS], &p[DOWN], 1, 0);
  novelty_orc_rectify (
      p[ENERGY].data, p[ENERGY + 1].data, p[LIGHT].data, p[ACROSS].data, span);
  store_energies (grid, scale, 2, channel + BLOBS, BLOB_GAIN * gain);
}

static void
describe_intensity (NoveltyGrid *grid)
{
  const NoveltyPlane *pooled = pool (grid, 0, LIGHT);
  guint8 *bytes = grid->values + INTENSITY * count_cells (grid);
  gint gain = (gint) INTENSITY_GAIN;

  for (gint y = 0; y < pooled->height; y++)
    for (gint x = 0; x < pooled->width; x++)
      *bytes++ = (guint8) CLAMP (128 +
              (novelty_plane_row (pooled, y)[x] - NOVELTY_LIGHT_ZERO) * gain /
                  NOVELTY_LIGHT_ONE,
          0, 255);
}

void
novelty_grid_describe (NoveltyGrid *grid, const NoveltyPicture *picture,
    guint8 *values, guint8 *objectness)
{
  grid->values = values;
  novelty_remove_light (&grid->planes[0][LIGHT], picture);
  /* This builds the pyramid of intensity that the shapes are found in. */
  describe_intensity (grid);
  describe_colour (grid);
  describe_shape (grid, 0, FINE, FINE_GAIN, objectness);
  describe_shape (grid, 1, COARSE, COARSE_GAIN, NULL);
}
