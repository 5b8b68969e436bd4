/* SPDX-License-Identifier: LGPL-2.1-or-later */

/* What a model keeps from one run to the next. */

#include "gwrnovelty-files.h"

static const gchar *const fronts[] = { GRID, SALIENT };

/* A lap raises nothing, and the next finds an object. */
static void
assert_knows_route (guint32 place)
{
  g_autoptr (Rig) rig = rig_new (GRID, "model=m");

  rig->camera.place = place;
  rig->camera.speed = PAN_SPEED;
  rig_run (rig, LAP);
  assert_events (rig, 0, 0);
  rig->camera.things[0] = red_box;
  rig->camera.things[0].x = 330;
  rig_run (rig, LAP);
  assert_events (rig, 1, 1);
  assert_states (rig, "settling inspecting ");
}

GST_START_TEST (test_same_input_gives_same_model)
{
  learn_wall (fronts[__i__], LEARN, 1, 1);

  g_autoptr (GBytes) first = read_file ("m");

  g_remove ("m");
  learn_wall (fronts[__i__], LEARN " save-interval=0.5", 1, 1);
  fail_unless (model_is (first));
}
GST_END_TEST

GST_START_TEST (test_same_input_gives_same_log)
{
  g_autoptr (GBytes) log = NULL;

  for (gint run = 0; run < 2; run++) {
    g_autoptr (Rig) rig = rig_new (fronts[__i__], "! noveltylog location=log");

    rig_teach (rig, 3);
    rig->camera.things[0] = red_box;
    rig_run (rig, 1);
    rig_stop (rig);

    g_autoptr (GBytes) again = read_file ("log");

    fail_unless (g_bytes_get_size (again) > 1000);
    fail_unless (!log || g_bytes_equal (log, again));
    if (!log)
      log = g_steal_pointer (&again);
  }
}
GST_END_TEST

GST_START_TEST (test_learning_adds_to_a_model)
{
  learn_wall (GRID, LEARN, 1, 3);
  learn_wall (GRID, LEARN, 2, 3);
  assert_knows_route (1);
  assert_knows_route (2);
}
GST_END_TEST

GST_START_TEST (test_full_model_keeps_the_whole_route)
{
  learn_wall (GRID, LEARN, 1, 3);
  learn_wall (GRID, LEARN, 2, 3);
  fail_unless (stat_model ().st_size > 1200000, "too small to be thinned");
  g_remove ("m");
  for (guint32 place = 1; place <= 2; place++)
    learn_wall (GRID, LEARN " max-memory=1", place, 3);
  fail_unless (stat_model ().st_size <= 1000000);
  assert_knows_route (1);
  assert_knows_route (2);
}
GST_END_TEST

GST_START_TEST (test_model_suits_another_size_and_format)
{
  learn_wall (GRID, LEARN, 1, 0);

  g_autoptr (Rig) rig =
      rig_new ("videoconvert ! video/x-raw,format=NV12 ! " GRID, "model=m");

  rig->camera.width = 480;
  rig->camera.height = 360;
  rig_run (rig, 2);
  assert_events (rig, 0, 0);
  rig->camera.things[0] = red_box;
  rig_run (rig, 1);
  fail_unless (rig_find (rig, &red_box, NULL));
  assert_events (rig, 1, 0);
}
GST_END_TEST

GST_START_TEST (test_reset_forgets)
{
  learn_wall (GRID, LEARN, 1, 0);

  g_autoptr (Rig) rig = rig_new (GRID, LEARN);

  fail_unless (rig_emit (rig, "reset"));
  rig->camera.place = 2;
  rig_run (rig, 6);
  rig_stop (rig);

  g_autoptr (Rig) reader = rig_new (GRID, "model=m");

  rig_run (reader, 2);
  assert_equals_int (reader->meta->state, GST_NOVELTY_STATE_UNKNOWN_PLACE);
}
GST_END_TEST

static Suite *
gwrnovelty_learning_suite (void)
{
  TCase *tests;
  Suite *suite = rig_suite_new ("gwrnovelty-learning", &tests);

  tcase_add_loop_test (
      tests, test_same_input_gives_same_model, 0, G_N_ELEMENTS (fronts));
  if (gst_registry_check_feature_version (
          gst_registry_get (), "noveltylog", 0, 0, 0))
    tcase_add_loop_test (
        tests, test_same_input_gives_same_log, 0, G_N_ELEMENTS (fronts));
  tcase_add_test (tests, test_learning_adds_to_a_model);
  tcase_add_test (tests, test_full_model_keeps_the_whole_route);
  tcase_add_test (tests, test_model_suits_another_size_and_format);
  tcase_add_test (tests, test_reset_forgets);
  return suite;
}

GST_CHECK_MAIN (gwrnovelty_learning)
