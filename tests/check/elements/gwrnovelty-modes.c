/* SPDX-License-Identifier: LGPL-2.1-or-later */

/* When gwrnovelty learns, when it inspects, and what it gets used to. */

#include "gwrnovelty-rig.h"

static const gint rates[] = { 1, 5, 30 };
static const gchar *const cameras[] = { "camera=fixed", "camera=moving" };

/* Returns the seconds until it inspects, or @limit. */
static gdouble
run_until_familiar (Rig *rig, gdouble limit)
{
  gint frames = 0;

  while (frames < limit * rig->camera.fps) {
    fail_unless (rig_step (rig));
    frames++;
    if (rig->meta->state == GST_NOVELTY_STATE_INSPECTING)
      break;
  }
  return (gdouble) frames / rig->camera.fps;
}

GST_START_TEST (test_auto_inspects_after_some_seconds)
{
  g_autoptr (Rig) rig = rig_new (GRID, "");

  rig->camera.fps = rates[__i__];

  gdouble seconds = run_until_familiar (rig, 20);

  fail_unless (seconds > 3 && seconds < 10, "it took %.1f s", seconds);
  rig_run (rig, 3);
  assert_events (rig, 0, 0);
  rig->camera.things[0] = red_box;
  rig_run (rig, 1);
  assert_events (rig, 1, 0);
}
GST_END_TEST

GST_START_TEST (test_parked_pan_is_familiar_once_round)
{
  g_autoptr (Rig) rig = rig_new (GRID, cameras[__i__]);

  rig->camera.speed = PAN_SPEED;
  rig_run (rig, LAP / 3);
  rig->camera.speed = 0;
  rig_run (rig, 15);
  rig->camera.speed = PAN_SPEED;
  rig_run (rig, LAP * 2 / 3);
  assert_states (rig, "settling learning ");
  run_until_familiar (rig, 3 * LAP);
  rig_run (rig, LAP);
  assert_states (rig, "inspecting ");
  assert_events (rig, 0, 0);
}
GST_END_TEST

GST_START_TEST (test_parked_robot_is_never_familiar)
{
  g_autoptr (Rig) rig = rig_new (GRID, "camera=moving");

  rig->camera.fps = 2;
  rig_run (rig, 100);
  rig_end_stream (rig);
  assert_states (rig, "learning ");
  fail_unless (rig->meta->familiarity < 0.5);
  assert_equals_int (rig->warnings, 1);
}
GST_END_TEST

GST_START_TEST (test_learn_goes_on_until_stopped)
{
  g_autoptr (Rig) rig = rig_new (GRID, "mode=learn");
  gdouble familiarity;

  rig_run (rig, 15);
  g_object_get (rig->detector, "familiarity", &familiarity, NULL);
  fail_unless (familiarity > 0.9 && familiarity == rig->meta->familiarity);
  assert_states (rig, "settling learning ");
}
GST_END_TEST

GST_START_TEST (test_modes_change_while_playing)
{
  g_autoptr (Rig) rig = rig_new_taught ("model=m mode=learn", 10, 0);

  rig->camera.things[0] = red_box;
  rig_run (rig, 1);
  assert_events (rig, 1, 0);
  rig_teach (rig, 5);
  assert_events (rig, 1, 1);
  rig->camera.things[1] = blue_box;
  rig_run (rig, 1);
  fail_unless (
      rig_find (rig, &blue_box, NULL) && !rig_find (rig, &red_box, NULL));
}
GST_END_TEST

GST_START_TEST (test_reset_starts_auto_again)
{
  g_autoptr (Rig) rig = rig_new (GRID, "");

  rig_run (rig, 8);
  rig->camera.things[0] = red_box;
  rig_run (rig, 1);
  assert_states (rig, "settling learning inspecting ");
  fail_if (rig_emit (rig, "save"));
  fail_unless (rig_emit (rig, "reset"));
  rig_run (rig, 9);
  assert_states (rig, "learning inspecting ");
  assert_events (rig, 1, 1);
}
GST_END_TEST

GST_START_TEST (test_adapt_absorbs_only_what_stayed)
{
  g_autoptr (Rig) rig =
      rig_new_taught ("model=m mode=learn adapt-time=10", rates[__i__], 0);
  const Thing newer = { 84, 50, 20, 20, .colour = 0xe0e0e0 };

  fail_unless (rig_emit (rig, "save"));
  rig_set (rig, "mode", "adapt");
  rig->camera.things[0] = red_box;
  rig_run (rig, 8);
  rig->camera.things[1] = newer;
  rig_run (rig, 1);
  fail_unless (rig_find (rig, &red_box, NULL));
  rig_run (rig, 7);
  fail_if (rig_find (rig, &red_box, NULL));
  fail_unless (rig_find (rig, &newer, NULL));
  assert_events (rig, 2, 1);
  rig_stop (rig);

  g_autoptr (Rig) later = rig_new (GRID, "model=m");

  later->camera.things[0] = red_box;
  rig_run (later, 2);
  assert_events (later, 0, 0);
  later->camera.things[1] = newer;
  rig_run (later, 1);
  fail_unless (rig_find (later, &newer, NULL));
}
GST_END_TEST

/* A thing that creeps, and one that another joins. */
GST_START_TEST (test_adapt_starts_again_when_a_thing_changes)
{
  g_autoptr (Rig) rig = rig_new_taught ("adapt-time=10", 10, 0);
  Thing *things = rig->camera.things;

  rig_set (rig, "mode", "adapt");
  things[0] = red_box;
  for (gint second = 0; second < 15; second++) {
    rig_run (rig, 1);
    things[0].x += __i__ ? 0 : 2;
    if (__i__ && second == 8)
      things[1] = (Thing){ red_box.x + red_box.w, red_box.y, 24, 20,
        .colour = 0x1838d0 };
  }
  fail_unless (rig_find (rig, &things[__i__], NULL));
}
GST_END_TEST

GST_START_TEST (test_adapt_reports_first)
{
  g_autoptr (Rig) rig = rig_new (GRID, "mode=adapt adapt-time=0");

  rig_run (rig, 8);
  rig->camera.things[0] = red_box;
  rig_run (rig, 6);
  assert_events (rig, 1, 1);
}
GST_END_TEST

/* Its visits add up to more than adapt-time. */
GST_START_TEST (test_adapt_does_not_absorb_a_visitor)
{
  g_autoptr (Rig) rig = rig_new (GRID, "mode=adapt adapt-time=5");

  rig_run (rig, 8);
  for (gint visit = 1; visit <= 4; visit++) {
    rig->camera.things[0] = red_box;
    rig_run (rig, 3);
    fail_unless (rig_find (rig, &red_box, NULL));
    rig->camera.things[0] = (Thing){ 0 };
    rig_run (rig, 4);
    assert_events (rig, visit, visit);
  }
}
GST_END_TEST

/* It is in view for longer than adapt-time, but stays nowhere. */
GST_START_TEST (test_adapt_does_not_absorb_a_passer_by)
{
  g_autoptr (Rig) rig = rig_new (GRID, "mode=adapt adapt-time=4");
  Thing *thing = &rig->camera.things[0];

  rig_run (rig, 8);
  for (gint pass = 0; pass < 2; pass++) {
    *thing = red_box;
    for (thing->x = 8; thing->x < 130; thing->x += 1.5) {
      fail_unless (rig_step (rig));
      fail_unless (thing->x < 16 || rig_find (rig, thing, NULL),
          "pass %d: not novel at %.0f", pass, thing->x);
    }
    *thing = (Thing){ 0 };
    rig_run (rig, 3);
  }
}
GST_END_TEST

GST_START_TEST (test_adapt_counts_over_laps)
{
  g_autoptr (Rig) rig = rig_new_taught ("adapt-time=12", 10, PAN_SPEED);

  rig_set (rig, "mode", "adapt");
  rig->camera.things[0] = red_box;
  rig->camera.things[0].x = 330;
  rig_run (rig, 2 * LAP);
  assert_events (rig, 2, 2);
  rig_run (rig, 3 * LAP);

  gint reported = rig->begun;

  rig_run (rig, LAP);
  assert_events (rig, reported, reported);
  rig->camera.things[1] = blue_box;
  rig->camera.things[1].x = 410;
  rig_run (rig, LAP);
  assert_equals_int (rig->begun, reported + 1);
}
GST_END_TEST

GST_START_TEST (test_adapt_learns_a_new_view_that_stays)
{
  g_autoptr (Rig) rig = rig_new_taught ("adapt-time=5", 10, 0);

  rig_set (rig, "mode", "adapt");
  rig->camera.place = 2;
  rig_run (rig, 4);
  assert_states (rig, "unknown-place ");
  rig_run (rig, 14);
  assert_states (rig, "learning inspecting ");
  assert_events (rig, 0, 0);
}
GST_END_TEST

static const gchar *const gaps[][2] = {
  { "identity", "saliencymap and hsihistogram" },
  { "saliencymap", "an hsihistogram element" },
};

GST_START_TEST (test_missing_element_is_named)
{
  g_autoptr (Rig) rig = rig_new (gaps[__i__][0], "");

  fail_if (rig_step (rig));
  assert_error (rig, gaps[__i__][1]);
}
GST_END_TEST

static Suite *
gwrnovelty_modes_suite (void)
{
  TCase *tests;
  Suite *suite = rig_suite_new ("gwrnovelty-modes", &tests);

  tcase_add_loop_test (
      tests, test_auto_inspects_after_some_seconds, 0, G_N_ELEMENTS (rates));
  tcase_add_loop_test (
      tests, test_parked_pan_is_familiar_once_round, 0, G_N_ELEMENTS (cameras));
  tcase_add_test (tests, test_parked_robot_is_never_familiar);
  tcase_add_test (tests, test_learn_goes_on_until_stopped);
  tcase_add_test (tests, test_modes_change_while_playing);
  tcase_add_test (tests, test_reset_starts_auto_again);
  tcase_add_loop_test (
      tests, test_adapt_absorbs_only_what_stayed, 0, G_N_ELEMENTS (rates));
  tcase_add_test (tests, test_adapt_reports_first);
  tcase_add_test (tests, test_adapt_does_not_absorb_a_visitor);
  tcase_add_test (tests, test_adapt_does_not_absorb_a_passer_by);
  tcase_add_test (tests, test_adapt_counts_over_laps);
  tcase_add_test (tests, test_adapt_learns_a_new_view_that_stays);
  tcase_add_loop_test (
      tests, test_missing_element_is_named, 0, G_N_ELEMENTS (gaps));
  tcase_add_loop_test (
      tests, test_adapt_starts_again_when_a_thing_changes, 0, 2);
  return suite;
}

GST_CHECK_MAIN (gwrnovelty_modes)
