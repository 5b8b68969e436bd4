/* SPDX-License-Identifier: LGPL-2.1-or-later */

/* The parts of the frame that gwrnovelty is told to leave alone. */

#include "gwrnovelty-rig.h"

/* Makes "mask", a picture whose left half is white. */
static void
write_mask (void)
{
  g_autoptr (GstHarness) encoder = gst_harness_new ("pngenc");
  g_autoptr (Scene) scene = scene_new (64, 64);
  GstMapInfo map;

  scene_draw (scene, 0, 32, 0, 1000, 32, 0xffffff);

  g_autoptr (GstBuffer) png = harness_show (encoder, scene);

  fail_unless (gst_buffer_map (png, &map, GST_MAP_READ));
  fail_unless (
      g_file_set_contents ("mask", (gchar *) map.data, map.size, NULL));
  gst_buffer_unmap (png, &map);
}

/* Each covers the red box and not the blue one. */
static const gchar *const areas[] = {
  "ignore=\"<<0.0,0.0,0.5,1.0>>\"",
  "ignore=\"<<0,0,0.5,1>>\"",
  "ignore=\"<<0,0.9,1,0.1>,<0.15,0.38,0.22,0.24>>\"",
  "ignore-mask=mask",
};

/* Each area, at two resolutions. */
GST_START_TEST (test_ignored_area_raises_nothing)
{
  write_mask ();

  g_autoptr (Rig) rig = rig_new (GRID, areas[__i__ / 2]);

  rig->camera.width <<= __i__ % 2;
  rig->camera.height <<= __i__ % 2;
  rig->camera.fps = 5;
  rig_teach (rig, 7);
  rig->camera.things[0] = red_box;
  rig_run (rig, 3);
  assert_events (rig, 0, 0);
  rig->camera.things[0] = blue_box;
  rig_run (rig, 1);
  fail_unless (rig_find (rig, &blue_box, NULL));
}
GST_END_TEST

GST_START_TEST (test_area_changes_while_playing)
{
  g_autoptr (Rig) rig = rig_new_taught ("", 10, 0);

  rig->camera.things[0] = red_box;
  rig_run (rig, 1);
  rig_set (rig, "ignore", "<<0,0,0.5,1>>");
  rig_run (rig, 3);
  assert_events (rig, 1, 1);
  rig_set (rig, "ignore", "<>");
  rig_run (rig, 1);
  assert_events (rig, 2, 1);
}
GST_END_TEST

static const gchar *const mistakes[][2] = {
  { "ignore=\"<<10,10,100,50>>\"", "not in pixels" },
  { "ignore=\"<<0,0,1,1>,<0.1,0.1,0.5>>\"", "Rectangle 2" },
  { "ignore=\"<<0.1,0.1,0,0.5>>\"", "Rectangle 1" },
  { "ignore=\"<<-0.1,0.1,0.5,0.5>>\"", "Rectangle 1" },
  { "ignore=\"<<0.5,0.5,0.75,0.75>>\"", "Rectangle 1" },
  { "ignore-mask=absent", "\"absent\" cannot be read" },
  { "ignore-mask=words", "\"words\" cannot be read" },
  { "ignore-mask=empty", "\"empty\" cannot be read" },
};

GST_START_TEST (test_mistake_fails_at_the_start)
{
  fail_unless (
      g_file_set_contents ("words", "This is no picture.\n", -1, NULL) &&
      g_file_set_contents ("empty", "", 0, NULL));

  g_autoptr (Rig) rig = rig_new (GRID, mistakes[__i__][0]);

  assert_error (rig, mistakes[__i__][1]);
  fail_if (rig->harness);
}
GST_END_TEST

static Suite *
gwrnovelty_ignore_suite (void)
{
  TCase *tests;
  Suite *suite = rig_suite_new ("gwrnovelty-ignore", &tests);

  tcase_add_loop_test (
      tests, test_ignored_area_raises_nothing, 0, G_N_ELEMENTS (areas) * 2);
  tcase_add_test (tests, test_area_changes_while_playing);
  tcase_add_loop_test (
      tests, test_mistake_fails_at_the_start, 0, G_N_ELEMENTS (mistakes));
  return suite;
}

GST_CHECK_MAIN (gwrnovelty_ignore)
