/* SPDX-License-Identifier: LGPL-2.1-or-later */

#include "checkasm.h"
#include "vision/channels.h"
#include "vision/gabor.h"
#include "vision/normalise.h"
#include "vision/reference.h"
#include "vision/saliency.h"
#include "vision/scales.h"
#include "vision/scenes.h"

#include <math.h>

/* Junk, which a kernel must not let into its results. */
#define JUNK 0x5a5a

/* Makes @plane @times as large as @shape, and full of junk. */
static void
make_like (NoveltyPlane *plane, const NoveltyPlane *shape, gint times)
{
  novelty_plane_init (plane, shape->width * times, shape->height * times);
  FOR_EACH_PIXEL (plane, x, y)
    novelty_plane_row (plane, y)[x] = JUNK;
  novelty_plane_extend (plane);
}

/* A size for the given scale of a pyramid. */
static NoveltyPlane
pick_shape (Trial *trial, gint scale)
{
  gint width = trial_size (trial, 1, 200 >> scale, 160 >> scale);
  gint height = trial_size (trial, 1, 40 >> scale, 120 >> scale);

  return (NoveltyPlane){ .width = width, .height = height };
}

/* Makes @plane from samples up to @most, and returns the same as a map. */
static Map *
make_input (Trial *trial, NoveltyPlane *plane, const NoveltyPlane *shape,
    gint times, gint most)
{
  make_like (plane, shape, times);

  Map *map = map_new (plane->width, plane->height);

  FOR_EACH_PIXEL (map, x, y)
    PIXEL (map, x, y) = novelty_plane_row (plane, y)[x] =
        (gint16) trial_sample (trial, most);
  novelty_plane_extend (plane);
  return map;
}

static Scene *
make_picture (Trial *trial, gint width, gint height)
{
  Scene *picture = scene_new (width, height);

  for (gint c = 0; c < 3; c++)
    trial_fill (trial, picture->rgb[c], (gsize) width * height);
  return picture;
}

static void
expect_plane (
    Trial *trial, const NoveltyPlane *plane, const Map *map, gdouble tolerance)
{
  FOR_EACH_PIXEL (map, x, y)
    trial_expect (
        trial, novelty_plane_row (plane, y)[x], PIXEL (map, x, y), tolerance);
}

static void
expect_opponency (
    Trial *trial, const NoveltyPlane *plane, Map *colour, const Map *opponent)
{
  FOR_EACH_PIXEL (colour, x, y)
    PIXEL (colour, x, y) = NOVELTY_OPPONENCY_ZERO +
        NOVELTY_OPPONENCY_ONE * (PIXEL (colour, x, y) - PIXEL (opponent, x, y));
  expect_plane (trial, plane, colour, 1.01);
}

static void
check_split_channels (Trial *trial)
{
  NoveltyPlane shape = pick_shape (trial, 0);
  g_autoptr (Scene) picture = make_picture (trial, shape.width, shape.height);
  g_auto (NoveltyPlane) intensity = { 0 }, red_green = { 0 },
                        blue_yellow = { 0 };
  Map *maps[REFERENCE_CHANNELS];

  make_like (&intensity, &shape, 1);
  make_like (&red_green, &shape, 1);
  make_like (&blue_yellow, &shape, 1);
  TRIAL_RUN (trial)
    novelty_split_channels (picture, &intensity, &red_green, &blue_yellow);

  reference_channels (maps, picture);
  FOR_EACH_PIXEL (picture, x, y)
    PIXEL (maps[REFERENCE_I], x, y) *= NOVELTY_INTENSITY_ONE;
  expect_plane (trial, &intensity, maps[REFERENCE_I], 1e-9);
  expect_opponency (trial, &red_green, maps[REFERENCE_R], maps[REFERENCE_G]);
  expect_opponency (trial, &blue_yellow, maps[REFERENCE_B], maps[REFERENCE_Y]);
  for (gint c = 0; c < REFERENCE_CHANNELS; c++)
    g_free (maps[c]);
}

static void
check_reduce (Trial *trial)
{
  NoveltyPlane shape = pick_shape (trial, 1);
  g_auto (NoveltyPlane) fine = { 0 }, coarse = { 0 }, scratch = { 0 };
  g_autoptr (Map) input = make_input (trial, &fine, &shape, 2, G_MAXINT16);
  g_autoptr (Map) expected = reference_reduce (input);

  make_like (&coarse, &shape, 1);
  make_like (&scratch, &shape, 2);
  TRIAL_RUN (trial)
    novelty_reduce (&coarse, &fine, &scratch);
  expect_plane (trial, &coarse, expected, 2.5);
}

static void
check_centre_surround (Trial *trial)
{
  NoveltyPlane shape = pick_shape (trial, 2);
  g_auto (NoveltyPlane) centre = { 0 }, surround = { 0 };
  g_auto (NoveltyPlane) feature = { 0 }, scratch = { 0 };
  g_autoptr (Map) fine = make_input (trial, &centre, &shape, 4, G_MAXINT16);
  g_autoptr (Map) coarse = make_input (trial, &surround, &shape, 1, G_MAXINT16);
  g_autoptr (Map) expected = reference_centre_surround (fine, coarse);

  make_like (&feature, &shape, 4);
  make_like (&scratch, &shape, 4);
  TRIAL_RUN (trial)
    novelty_centre_surround (&feature, &centre, &surround, &scratch);
  expect_plane (trial, &feature, expected, 2);
}

static void
check_gabor (Trial *trial)
{
  NoveltyPlane shape = pick_shape (trial, 0), energy[NOVELTY_ORIENTATIONS];
  g_auto (NoveltyPlane) intensity = { 0 };
  g_autoptr (Map) input = make_input (trial, &intensity, &shape, 1, 16383);

  for (gint i = 0; i < NOVELTY_ORIENTATIONS; i++)
    make_like (&energy[i], &shape, 1);
  TRIAL_RUN (trial)
    novelty_gabor (energy, &intensity);
  for (gint i = 0; i < NOVELTY_ORIENTATIONS; i++) {
    g_autoptr (Map) map = reference_gabor (input, i * G_PI / 4);

    FOR_EACH_PIXEL (map, x, y) {
      gdouble expected = NOVELTY_GABOR_GAIN * PIXEL (map, x, y);

      trial_expect (trial, novelty_plane_row (&energy[i], y)[x], expected,
          12 + 0.013 * expected);
    }
    novelty_plane_clear (&energy[i]);
  }
}

static void
check_rate (Trial *trial)
{
  NoveltyPlane shape = pick_shape (trial, 0);
  /* Few levels make plateaus. */
  gint most = G_MAXINT16 >> trial_size (trial, 0, 13, 0);
  g_auto (NoveltyPlane) plane = { 0 };
  g_autoptr (Map) map = make_input (trial, &plane, &shape, 1, most);
  NoveltyRating rating = { 0 };

  TRIAL_RUN (trial)
    rating = novelty_rate (&plane, 1);
  trial_expect (trial, rating.top, map_max (map), 0);
  trial_expect (
      trial, rating.weight, map_max (map) ? reference_weight (map) : 0, 2e-6);
}

static void
check_add_normalised (Trial *trial)
{
  NoveltyPlane shape = pick_shape (trial, 1), planes[4];
  NoveltyRating ratings[G_N_ELEMENTS (planes)];
  gint count = trial_size (trial, 1, G_N_ELEMENTS (planes), 2);
  g_autoptr (Map) expected = map_new (shape.width, shape.height);
  g_auto (NoveltyPlane) sum = { 0 };

  for (gint i = 0; i < count; i++) {
    gint top = G_MAXINT16 >> trial_size (trial, 0, 14, 0);
    gdouble share = (i + 1.0) * 2 / (count * (count + 1));
    g_autoptr (Map) map = make_input (trial, &planes[i], &shape, 1, top);

    ratings[i] = (NoveltyRating){ (gint16) top, (i + 1) / 8.0 };
    FOR_EACH_PIXEL (map, x, y)
      PIXEL (expected, x, y) += PIXEL (map, x, y) / top * share * G_MAXINT16;
  }
  make_like (&sum, &shape, 1);
  TRIAL_RUN (trial)
    novelty_add_normalised (&sum, planes, ratings, count);
  expect_plane (trial, &sum, expected, 2 * count);
  for (gint i = 0; i < count; i++)
    novelty_plane_clear (&planes[i]);
}

static void
check_hue_histogram (Trial *trial)
{
  NoveltyPatch patch = { .width = NOVELTY_PATCH_SIZE };
  gfloat bins[NOVELTY_HUE_BINS] = { 0 };
  gdouble expected[NOVELTY_HUE_BINS];

  patch.x = trial_size (trial, 0, 40, 17);
  patch.y = trial_size (trial, 0, 4, 0);
  patch.height = trial_size (trial, 1, NOVELTY_PATCH_SIZE, NOVELTY_PATCH_SIZE);

  g_autoptr (Scene) picture =
      make_picture (trial, patch.x + patch.width, patch.y + patch.height);

  TRIAL_RUN (trial)
    novelty_hue_histogram (bins, picture, &patch);
  reference_histogram (expected, picture, &patch);
  for (gint m = 0; m < NOVELTY_HUE_BINS; m++)
    trial_expect (trial, bins[m], expected[m], 1e-5);
}

/* The whole map, which also covers novelty_orc_to_bytes(). */
static void
check_saliency (Trial *trial)
{
  gint width = NOVELTY_PICTURE_STEP * trial_size (trial, 8, 12, 20);
  gint height = NOVELTY_PICTURE_STEP * trial_size (trial, 2, 8, 15);
  g_autoptr (Scene) picture =
      scene_new_clutter (width, height, trial_size (trial, 0, 1000000, 0));
  g_autoptr (NoveltySaliency) saliency = novelty_saliency_new (width, height);
  g_autoptr (Map) expected = reference_saliency (picture);
  g_autofree guint8 *heat = g_malloc0_n (expected->width, expected->height);
  gdouble top = map_max (expected);
  NoveltyPatches patches;

  TRIAL_RUN (trial)
    novelty_saliency_run (saliency, picture, &patches, heat);
  FOR_EACH_PIXEL (expected, x, y)
    trial_expect (trial, heat[y * expected->width + x],
        255 * PIXEL (expected, x, y) / top, 48);
}

const Kernel saliency_kernels[] = {
  { "split_channels", check_split_channels },
  { "reduce", check_reduce },
  { "centre_surround", check_centre_surround },
  { "gabor", check_gabor },
  { "rate", check_rate },
  { "add_normalised", check_add_normalised },
  { "hue_histogram", check_hue_histogram },
  { "saliency", check_saliency },
  { NULL, NULL },
};
