/* SPDX-License-Identifier: LGPL-2.1-or-later */

#include "reference.h"
#include "scenes.h"
#include "vision/saliency.h"

#include <gst/check/check.h>
#include <math.h>

#define WIDTH 160
#define HEIGHT 120
#define HALF_PATCH (NOVELTY_PATCH_SIZE / 2)

static Map *
find_saliency (const Scene *scene, NoveltyPatches *patches)
{
  gint width = scene->width / NOVELTY_MAP_STEP;
  gint height = scene->height / NOVELTY_MAP_STEP;
  g_autoptr (NoveltySaliency) saliency =
      novelty_saliency_new (scene->width, scene->height);
  g_autoptr (Scene) earlier =
      scene_new_clutter (scene->width, scene->height, 99);
  g_autofree guint8 *heat = g_malloc_n (width, height);

  /* Nothing of one frame may show in the next. */
  novelty_saliency_run (saliency, earlier, patches, heat);
  novelty_saliency_run (saliency, scene, patches, heat);
  return map_from_bytes (heat, width, height);
}

static void
assert_matches_reference (const Scene *scene)
{
  g_autoptr (Map) map = find_saliency (scene, NULL);
  g_autoptr (Map) expected = reference_saliency (scene);
  gdouble correlation = map_correlation (map, expected);

  fail_unless (correlation >= 0.98, "correlation is %g", correlation);
  assert_equals_float (map_max (map), 255);
}

static void
assert_attended_first (const Scene *scene, gint x, gint y)
{
  NoveltyPatches patches;

  g_free (find_saliency (scene, &patches));

  gint found_x = patches.patch[0].x + HALF_PATCH;
  gint found_y = patches.patch[0].y + HALF_PATCH;

  fail_unless (hypot (found_x - x, found_y - y) <= 10,
      "attended %d,%d and not %d,%d", found_x, found_y, x, y);
}

GST_START_TEST (test_matches_reference)
{
  static const gint sizes[][2] = { { 160, 120 }, { 160, 88 }, { 64, 16 },
    { 72, 144 }, { 320, 240 } };
  const gint *size = sizes[__i__ % G_N_ELEMENTS (sizes)];
  g_autoptr (Scene) scene = scene_new_clutter (size[0], size[1], __i__);

  assert_matches_reference (scene);

  /* Dim, where rounding matters most. */
  for (gint c = 0; c < 3; c++)
    for (gint i = 0; i < size[0] * size[1]; i++)
      scene->rgb[c][i] /= 8;
  assert_matches_reference (scene);
}
GST_END_TEST

typedef struct
{
  gdouble dx, dy, second_radius;
  guint32 colour;
} Item;

static const struct
{
  gint pitch;
  guint32 background;
  Item crowd, target;
} displays[] = {
  /* Colour, at equal intensity. Red and green stand out alike from grey, so
   * red wins only with green in its surround. */
  { 12, 0x505050, { 5, 0, 5, 0x20b020 }, { 5, 0, 5, 0xb02020 } },
  { 25, 0x202020, { 5, 0, 5, 0x505050 }, { 5, 0, 5, 0xb02020 } },
  { 25, 0x505050, { 5, 0, 5, 0x707010 }, { 5, 0, 5, 0x2020b0 } },
  /* Intensity. */
  { 25, 0x404040, { 5, 0, 5, 0x707070 }, { 5, 0, 5, 0xf0f0f0 } },
  { 25, 0xc0c0c0, { 5, 0, 5, 0x909090 }, { 5, 0, 5, 0x101010 } },
  /* Orientation. */
  { 25, 0x202020, { 0, 8, 1.5, 0xe0e0e0 }, { 8, 0, 1.5, 0xe0e0e0 } },
  { 25, 0x202020, { 8, 0, 1.5, 0xe0e0e0 }, { 5.66, 5.66, 1.5, 0xe0e0e0 } },
  { 25, 0x202020, { 5.66, 5.66, 1.5, 0xe0e0e0 },
      { 5.66, -5.66, 1.5, 0xe0e0e0 } },
};

GST_START_TEST (test_pop_out)
{
  const gint pitch = displays[__i__].pitch, inset = 18;
  const gint columns = (WIDTH - 2 * inset + 1) / pitch + 1;
  const gint rows = (HEIGHT - 2 * inset) / pitch + 1;

  for (gint target = 0; target < columns * rows; target += 3) {
    g_autoptr (Scene) scene = scene_new (WIDTH, HEIGHT);

    scene_fill (scene, displays[__i__].background);
    for (gint i = 0; i < columns * rows; i++) {
      const Item *item =
          i == target ? &displays[__i__].target : &displays[__i__].crowd;
      gint x = inset + i % columns * pitch, y = inset + i / columns * pitch;

      scene_draw (
          scene, x, y, item->dx, item->dy, item->second_radius, item->colour);
    }
    assert_attended_first (scene, inset + target % columns * pitch,
        inset + target / columns * pitch);
  }
}
GST_END_TEST

GST_START_TEST (test_lone_symmetrical_object)
{
  g_autoptr (Scene) scene = scene_new (WIDTH, HEIGHT);

  scene_draw (scene, 79.5, 59.5, 5, 0, 5, 0xffffff);
  assert_attended_first (scene, 80, 60);
}
GST_END_TEST

GST_START_TEST (test_plain_picture_is_not_salient)
{
  static const guint32 colours[] = { 0x000000, 0xffffff, 0xff0000, 0x3070c0 };

  for (gsize i = 0; i < G_N_ELEMENTS (colours); i++) {
    g_autoptr (Scene) scene = scene_new (WIDTH, HEIGHT);
    NoveltyPatches patches;

    scene_fill (scene, colours[i]);

    g_autoptr (Map) map = find_saliency (scene, &patches);

    assert_equals_float (map_max (map), 0);
    assert_equals_int (patches.count, 10);
    assert_equals_float (patches.patch[0].saliency, 0);
  }
}
GST_END_TEST

static gboolean
is_inside (const NoveltyPatch *patch, gint slack)
{
  return patch->x >= slack && patch->x + patch->width <= WIDTH - slack &&
      patch->y >= slack && patch->y + patch->height <= HEIGHT - slack;
}

GST_START_TEST (test_winners_are_ordered_and_apart)
{
  g_autoptr (Scene) scene = scene_new_clutter (WIDTH, HEIGHT, __i__);
  NoveltyPatches patches;
  g_autoptr (Map) map = find_saliency (scene, &patches);

  assert_equals_int (patches.count, 10);
  assert_equals_float (patches.patch[0].saliency, 1);
  for (const NoveltyPatch *a = patches.patch; a < patches.patch + 10; a++) {
    /* One that touches the border may have been moved off its point. */
    gboolean centred = is_inside (a, 1);

    fail_unless (a->width == 32 && a->height == 32 && is_inside (a, 0));
    if (centred)
      fail_unless (fabs (255 * a->saliency -
                       PIXEL (map, (a->x + HALF_PATCH) / 2,
                           (a->y + HALF_PATCH) / 2)) < 1);
    for (const NoveltyPatch *b = patches.patch; b < a; b++) {
      fail_unless (a->saliency <= b->saliency);
      if (centred && is_inside (b, 1))
        fail_unless (MAX (ABS (a->x - b->x), ABS (a->y - b->y)) > HALF_PATCH);
    }
  }
}
GST_END_TEST

GST_START_TEST (test_small_picture_has_fewer_winners)
{
  g_autoptr (Scene) scene = scene_new_clutter (64, 16, 1);
  NoveltyPatches patches;

  g_free (find_saliency (scene, &patches));
  fail_unless (patches.count >= 2 && patches.count <= 4);
  assert_equals_int (patches.patch[0].height, 16);
}
GST_END_TEST

static Suite *
saliency_suite (void)
{
  Suite *suite = suite_create ("saliency");
  TCase *tcase = tcase_create ("general");

  suite_add_tcase (suite, tcase);
  tcase_add_loop_test (tcase, test_matches_reference, 0, 20);
  tcase_add_loop_test (tcase, test_pop_out, 0, G_N_ELEMENTS (displays));
  tcase_add_test (tcase, test_lone_symmetrical_object);
  tcase_add_test (tcase, test_plain_picture_is_not_salient);
  tcase_add_loop_test (tcase, test_winners_are_ordered_and_apart, 0, 20);
  tcase_add_test (tcase, test_small_picture_has_fewer_winners);
  return suite;
}

GST_CHECK_MAIN (saliency)
