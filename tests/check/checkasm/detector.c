/* SPDX-License-Identifier: LGPL-2.1-or-later */

#include "checkasm.h"
#include "memory/codebook.h"
#include "memory/field.h"
#include "memory/matcher.h"
#include "memory/places.h"
#include "memory/wide-matcher.h"
#include "vision/grid-light.h"
#include "vision/grid.h"
#include "vision/reference.h"

#include <math.h>

#define VIEWS 4

static NoveltyShape
pick_grid (Trial *trial)
{
  NoveltyShape shape = { "", .is_grid = TRUE };

  shape.columns = trial_size (trial, 1, 24, 20);
  shape.rows = trial_size (trial, 1, 12, 15);
  shape.length = trial_size (trial, 1, 25, NOVELTY_GRID_CHANNELS);
  return shape;
}

static guint8 *
make_views (Trial *trial, const NoveltyShape *shape, gsize count)
{
  gsize size = count * shape->columns * shape->rows * shape->length;
  guint8 *views = g_malloc (size);

  trial_fill (trial, views, size);
  return views;
}

static void
check_blur (Trial *trial)
{
  NoveltyShape shape = pick_grid (trial);
  gdouble sigma = trial_size (trial, 2, 12, 10) / 4.0,
          radius = ceil (2.5 * sigma);
  g_autoptr (Map) map = map_new (shape.columns, shape.rows);
  g_autoptr (NoveltyBlur) blur =
      novelty_blur_new (shape.columns, shape.rows, sigma);
  g_autofree gfloat *from = g_new (gfloat, shape.columns * shape.rows);
  g_autofree gfloat *to = g_new (gfloat, shape.columns * shape.rows);

  FOR_EACH_PIXEL (map, x, y)
    from[y * map->width + x] = PIXEL (map, x, y) = trial_sample (trial, 1000);
  TRIAL_RUN (trial)
    novelty_blur_apply (blur, to, from);
  FOR_EACH_PIXEL (map, x, y) {
    gdouble sum = 0, weights = 0;

    FOR_EACH_PIXEL (map, i, j) {
      if (MAX (ABS (i - x), ABS (j - y)) > radius)
        continue;

      gdouble weight =
          exp (-((i - x) * (i - x) + (j - y) * (j - y)) / (2 * sigma * sigma));

      sum += weight * PIXEL (map, i, j);
      weights += weight;
    }
    trial_expect (trial, to[y * map->width + x], sum / weights, 0.01);
  }
}

static gdouble
squared_distance (const NoveltyShape *shape, const guint8 *a, const guint8 *b)
{
  gsize cells = shape->columns * shape->rows;
  gdouble sum = 0;

  for (gsize c = 0; c < shape->length; c++)
    sum += pow (a[c * cells] - b[c * cells], 2);
  return sum;
}

/* A match costs at least its distance, and no more than staying in place. The
 * last view holds most cells one to the right, where they must be found. */
static void
check_match (Trial *trial)
{
  NoveltyShape shape = pick_grid (trial);
  gsize cells = shape.columns * shape.rows, size = cells * shape.length;
  g_autofree guint8 *values = make_views (trial, &shape, 1 + VIEWS);
  g_autofree gfloat *distances = g_new (gfloat, cells);
  g_autofree NoveltyOrigin *origins = g_new (NoveltyOrigin, cells);
  g_autoptr (NoveltyMatcher) matcher = novelty_matcher_new (&shape);
  /* The search rounds each channel's square down to a multiple of 4, and
   * cannot tell the greatest distances apart. */
  const gdouble rounding = 4.0 * shape.length, greatest = 65000;
  const gdouble dearest_step = 50;
  const guint8 *views[VIEWS];

  for (gint v = 0; v < VIEWS; v++)
    views[v] = values + (v + 1) * size;
  for (gsize i = 0; i + 1 < size; i++)
    if (i % cells % 3)
      values[VIEWS * size + i + 1] = values[i];
  TRIAL_RUN (trial)
    novelty_matcher_search (
        matcher, values, views, VIEWS, 0, distances, origins);

  for (gsize i = 0; i < cells; i++) {
    gboolean planted = i % 3 && (i + 1) % shape.columns;
    gdouble got = pow (distances[i], 2),
            most = planted ? dearest_step : INFINITY;
    gdouble least = squared_distance (
        &shape, values + i, views[origins[i].view] + origins[i].cell);

    for (gint v = 0; v < VIEWS; v++)
      most = fmin (most, squared_distance (&shape, values + i, views[v] + i));
    most = most < greatest ? most + rounding : INFINITY;
    trial_expect (
        trial, got, origins[i].cell == i ? least : fmax (got, least), 0.5);
    trial_expect (trial, got, fmin (got, most), 0.5);
  }
}

/* The cells of one of four blocks, with a third of a block on either side. */
static gboolean
is_in_block (gint cell, gint block, gint cells)
{
  return cell >= floor (block * cells / 4.0) - cells / 12 &&
      cell < ceil ((block + 1) * cells / 4.0) + cells / 12;
}

static void
check_gist (Trial *trial)
{
  NoveltyMemory memory = { .shape = pick_grid (trial) };
  const NoveltyShape *shape = &memory.shape;
  g_autofree guint8 *values = make_views (trial, shape, 1);
  NoveltyPlaces places;

  novelty_places_init (&places, &memory);

  g_autofree guint8 *gist = g_malloc (places.gist_size);

  TRIAL_RUN (trial)
    novelty_places_make_gist (&places, gist, values);
  for (guint c = 0; c < shape->length; c++) {
    g_autoptr (Map) map =
        map_from_bytes (values + c * places.cells, shape->columns, shape->rows);

    for (gint block = 0; block < 16; block++) {
      gdouble sum = 0, count = 0;

      FOR_EACH_PIXEL (map, x, y) {
        gboolean inside = is_in_block (x, block % 4, map->width) &&
            is_in_block (y, block / 4, map->height);

        sum += inside * PIXEL (map, x, y);
        count += inside;
      }
      trial_expect (trial, gist[16 * c + block], sum / count, 0.501);
    }
  }
  novelty_places_clear (&places);
  novelty_gwr_clear (&memory.gwr);
}

static void
check_wide_match (Trial *trial)
{
  NoveltyShape shape = pick_grid (trial), learned = shape;

  shape.n_learned = learned.length = trial_size (trial, 1, 40, 128);
  shape.length += shape.n_learned;

  gint columns = (gint) shape.columns, cells = columns * (gint) shape.rows;
  gsize skipped = (gsize) (shape.length - shape.n_learned) * cells,
        size = (gsize) shape.length * cells;
  g_autofree guint8 *values = make_views (trial, &shape, 3);
  const guint8 *views[] = { values + size, values + 2 * size };
  g_autofree gfloat *distances = g_new (gfloat, cells);
  g_autoptr (NoveltyWideMatcher) matcher = novelty_wide_matcher_new (&shape);

  TRIAL_RUN (trial)
    novelty_wide_matcher_search (matcher, values, views, 2, distances);
  for (gint i = 0; i < cells; i++) {
    gdouble least = INFINITY;

    for (gint j = 0; j < cells; j++)
      if (ABS (i % columns - j % columns) <= NOVELTY_WIDE_REACH_X &&
          ABS (i / columns - j / columns) <= NOVELTY_WIDE_REACH_Y)
        for (gsize v = 0; v < 2; v++)
          least = fmin (least,
              squared_distance (
                  &learned, values + skipped + i, views[v] + skipped + j));
    trial_expect (trial, distances[i], sqrt (least), 0.01);
  }
}

static GBytes *
share_weights (gconstpointer weights, const NoveltyNode *winner)
{
  return g_bytes_ref ((GBytes *) weights);
}

static void
check_codebook (Trial *trial)
{
  static const NoveltyGwrSpace space = { .seed = share_weights };
  const NoveltyGwrParams params = { 0 };
  gsize count = trial_size (trial, 1, 100, 3000),
        length = trial_size (trial, 1, 40, 32);
  g_autofree gfloat *all = g_new (gfloat, (count + 1) * length);
  g_autofree gdouble *squares = g_new0 (gdouble, count);
  const gfloat *input = all + count * length;
  gdouble least = INFINITY;
  guint found = 0;
  NoveltyGwr gwr;

  for (gsize i = 0; i < (count + 1) * length; i++)
    all[i] = (gfloat) trial_sample (trial, 16) / 16;
  novelty_gwr_init (&gwr, &space);
  for (gsize n = 0; n < count; n++) {
    g_autoptr (GBytes) weights =
        g_bytes_new (all + n * length, length * sizeof *all);

    novelty_gwr_add (&gwr, &params, weights);
    for (gsize i = 0; i < length; i++)
      squares[n] += pow (all[n * length + i] - input[i], 2);
    least = fmin (least, squares[n]);
  }

  NoveltyCodebook *codebook = novelty_codebook_new (&gwr, length);

  TRIAL_RUN (trial)
    found = novelty_codebook_find (codebook, input);
  trial_expect (trial, found < count ? squares[found] : -1, least, 1e-6);
  novelty_codebook_free (codebook);
  novelty_gwr_clear (&gwr);
}

/* On a grey picture the light has no tint, which leaves only its level. */
static void
check_light (Trial *trial)
{
  gint width = 8 * trial_size (trial, 1, 25, 20),
       height = 8 * trial_size (trial, 1, 5, 15);
  g_autofree guint8 *grey = g_malloc ((gsize) width * height);
  NoveltyPicture picture = { width, height, { grey, grey, grey } };
  NoveltyPlane planes[3];
  gdouble level = 1;

  trial_fill (trial, grey, (gsize) width * height);
  for (gint i = 0; i < width * height; i++)
    level += (gdouble) grey[i] / (width * height);
  for (gint i = 0; i < 3; i++)
    novelty_plane_init (&planes[i], width / 2, height / 2);
  TRIAL_RUN (trial)
    novelty_remove_light (planes, &picture);
  FOR_EACH_PIXEL (planes, x, y) {
    const guint8 *quad = grey + (gssize) 2 * (y * width + x);
    gdouble mean = (quad[0] + quad[1] + quad[width] + quad[width + 1]) / 4.0;

    for (gint i = 0; i < 3; i++)
      trial_expect (trial, novelty_plane_row (&planes[i], y)[x],
          NOVELTY_LIGHT_ZERO +
              (i ? 0 : NOVELTY_LIGHT_ONE * log (mean / level + 0.15)),
          5);
  }
  for (gint i = 0; i < 3; i++)
    novelty_plane_clear (&planes[i]);
}

const Kernel detector_kernels[] = {
  { "codebook", check_codebook },
  { "light", check_light },
  { "blur", check_blur },
  { "match", check_match },
  { "wide-match", check_wide_match },
  { "gist", check_gist },
  { 0 },
};
