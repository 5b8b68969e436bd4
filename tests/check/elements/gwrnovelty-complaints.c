/* SPDX-License-Identifier: LGPL-2.1-or-later */

/* What users of motion and anomaly detectors complain of. */

#include "gwrnovelty-rig.h"

#include <math.h>

/* A detector that has gone deaf raises no false events either. */
static void
assert_quiet_but_alert (Rig *rig)
{
  Thing *thing = &rig->camera.things[2];

  assert_events (rig, 0, 0);
  *thing = blue_box;
  thing->x = fmod (rig->camera.pan + thing->x, WALL_LENGTH - thing->w);
  rig_run (rig, 1);
  fail_unless (rig_find (rig, thing, NULL));
}

/* The gains that a camera wakes with, and the seconds that it takes. */
static const gdouble wakings[][4] = {
  { 0, 0, 0, 1 },
  { 0.1, 0.1, 0.1, 3 },
  { 0.4, 1.3, 0.3, 1.5 },
  { 4, 4, 4, 1 },
};

/* Each waking, in mode=auto and then with a model. */
GST_START_TEST (test_first_frames_raise_nothing)
{
  const gdouble *waking = wakings[__i__ / 2];

  if (__i__ % 2)
    rig_free (rig_new_taught ("model=m mode=learn", 10, 0));

  g_autoptr (Rig) rig = rig_new (GRID, __i__ % 2 ? "model=m" : "");

  rig->camera.fps = 15;
  for (gint i = 0; i < 12 * rig->camera.fps; i++) {
    gdouble left = exp (-3.0 * MAX (i - 2, 0) / rig->camera.fps / waking[3]);

    for (gint c = 0; c < 3; c++)
      rig->camera.gain[c] = 1 + (waking[c] - 1) * left;
    fail_unless (rig_step (rig));
  }
  assert_quiet_but_alert (rig);
}
GST_END_TEST

/* Gains; those well above 1 clip the brighter panels. */
static const gdouble exposures[] = {
  0.35,
  1.5,
  2,
};

/* Each exposure, for a fixed camera and then on a route. */
GST_START_TEST (test_exposure_ramp_raises_nothing)
{
  g_autoptr (Rig) rig = rig_new_taught ("", 10, __i__ % 2 * PAN_SPEED);

  for (gint i = 1; i <= 50; i++) {
    camera_set_gain (&rig->camera, pow (exposures[__i__ / 2], i / 50.0));
    fail_unless (rig_step (rig));
  }
  rig_run (rig, 3);
  assert_states (rig, "");
  assert_quiet_but_alert (rig);
}
GST_END_TEST

/* The gains of red, green and blue, and a lamp's. Learning is at 0.5. */
static const gdouble lightings[][4] = {
  { 1.2, 1.2, 1.2, 0 },
  { 1.2, 1.0, 0.7, 0 },
  { 0.5, 0.5, 0.5, 1.5 },
  { 0.7, 0.6, 0.45, 1 },
};

GST_START_TEST (test_lights_on_raise_nothing)
{
  g_autoptr (Rig) rig = rig_new (GRID, "");

  camera_set_gain (&rig->camera, 0.5);
  rig_teach (rig, 7);
  memcpy (rig->camera.gain, lightings[__i__], sizeof rig->camera.gain);
  rig->camera.lamp = lightings[__i__][3];
  rig_run (rig, 5);
  assert_quiet_but_alert (rig);
}
GST_END_TEST

/* The gain, and the frames that it lasts. */
static const gdouble flashes[][2] = { { 2, 1 }, { 3, 2 }, { 3, 10 },
  { 20, 3 } };

GST_START_TEST (test_flash_does_not_repeat_an_alert)
{
  g_autoptr (Rig) rig = rig_new_taught ("", 10, 0);

  rig->camera.things[0] = red_box;
  rig_run (rig, 2);
  for (gint i = 0; i < 3; i++) {
    camera_set_gain (&rig->camera, flashes[__i__][0]);
    rig_run (rig, flashes[__i__][1] / rig->camera.fps);
    camera_set_gain (&rig->camera, 1);
    rig_run (rig, 3);
    fail_unless (rig_find (rig, &red_box, NULL));
  }
  assert_events (rig, 1, 0);
}
GST_END_TEST

/* A lamp that blinks, and a patch of the wall that waves. */
static void
run_lively (Rig *rig, gint seconds)
{
  for (gint i = 0; i < seconds * rig->camera.fps; i++) {
    gdouble t = (gdouble) rig->now / GST_SECOND;

    rig->camera.things[0] = (Thing){ 20, 16, 10, 10,
      .colour = fmod (t, 1.7) < 0.6 ? 0xffe040 : 0x403820 };
    rig->camera.things[1] = (Thing){ 30, 70, 44, 40,
      .copy_from = 200 + 4 * sin (4.3 * t) + 3 * sin (1.9 * t) };
    fail_unless (rig_step (rig));
  }
}

/* Having learnt in mode=auto, and in mode=learn. */
GST_START_TEST (test_normal_life_raises_nothing)
{
  g_autoptr (Rig) rig = rig_new (GRID, __i__ ? "mode=learn" : "");

  run_lively (rig, 20);
  rig_set (rig, "mode", "auto");
  run_lively (rig, 20);
  assert_quiet_but_alert (rig);
}
GST_END_TEST

/* Footage with no variation at all must not set the threshold at nothing. */
GST_START_TEST (test_perfect_footage_does_not_flag_everything)
{
  g_autoptr (Rig) rig = rig_new (GRID, "");

  rig->camera.noise = 0;
  rig_teach (rig, 7);
  rig->camera.noise = 6;
  rig->camera.pan = 0.5;
  rig_run (rig, 10);
  assert_quiet_but_alert (rig);
}
GST_END_TEST

GST_START_TEST (test_night_mode_still_finds_things)
{
  g_autoptr (Rig) rig = rig_new_taught ("", 10, 0);
  const Thing grey = { 60, 50, 16, 16, .colour = 0x383838 };

  rig->camera.monochrome = TRUE;
  rig_run (rig, 3);
  rig->camera.things[0] = grey;
  rig_run (rig, 1);
  fail_unless (rig_find (rig, &grey, NULL));
  assert_events (rig, 1, 0);
}
GST_END_TEST

GST_START_TEST (test_drowned_picture_is_not_inspected)
{
  g_autoptr (Rig) rig = rig_new_taught ("", 10, 0);

  rig->camera.noise = 60;
  rig_run (rig, 3);
  assert_equals_int (rig->meta->state, GST_NOVELTY_STATE_UNKNOWN_PLACE);
}
GST_END_TEST

GST_START_TEST (test_blackout_with_a_clock_is_never_learnt)
{
  g_autoptr (Rig) rig = rig_new_taught ("adapt-time=2", 10, 0);

  rig_set (rig, "mode", "adapt");
  rig->camera.things[0] = (Thing){ 4, 4, 50, 6, .colour = 0xffffff };
  rig->camera.things[1] =
      (Thing){ 0, 0, VIEW_WIDTH, VIEW_HEIGHT, .colour = 0x020202 };
  rig_run (rig, 10);
  assert_equals_int (rig->meta->state, GST_NOVELTY_STATE_DARK);
  fail_if (strstr (rig->states->str, "learning"));
}
GST_END_TEST

/* A plain wall, and one with a level edge. */
GST_START_TEST (test_bare_scene_is_learnt_before_an_intruder)
{
  g_autoptr (Rig) rig = rig_new (GRID, "");

  rig->camera.things[1] =
      (Thing){ 0, 90, VIEW_WIDTH, 30 * __i__, .colour = 0x606060 };
  rig->camera.things[2] =
      (Thing){ 0, 0, VIEW_WIDTH, VIEW_HEIGHT, .colour = 0x909088 };
  rig_run (rig, 11);
  rig->camera.things[0] = red_box;
  rig_run (rig, 1);
  fail_unless (rig_find (rig, &red_box, NULL));
  assert_events (rig, 1, 0);
}
GST_END_TEST

/* Black, white, and noise: a gain and the sensor's error. */
static const gdouble blanks[][2] = { { 0, 0 }, { 255, 0 }, { 0, 255 } };

/* The rig checks every number of every frame. */
GST_START_TEST (test_blank_frames_give_numbers)
{
  const gchar *front = __i__ % 2 ? SALIENT : GRID;

  for (gint learning = 1; learning >= 0; learning--) {
    g_autoptr (Rig) rig =
        rig_new (front, learning ? "model=m mode=learn" : "model=m");

    camera_set_gain (&rig->camera, blanks[__i__ / 2][0]);
    rig->camera.noise = blanks[__i__ / 2][1];
    rig_run (rig, 2);
    camera_set_gain (&rig->camera, 1);
    rig->camera.noise = 4;
    rig_run (rig, 4);
    assert_equals_int (rig->meta->state,
        learning ? GST_NOVELTY_STATE_LEARNING : GST_NOVELTY_STATE_INSPECTING);
    fail_unless (learning || rig->meta->score > 0);
  }
}
GST_END_TEST

static Suite *
gwrnovelty_complaints_suite (void)
{
  TCase *tests;
  Suite *suite = rig_suite_new ("gwrnovelty-complaints", &tests);

  tcase_add_loop_test (
      tests, test_first_frames_raise_nothing, 0, G_N_ELEMENTS (wakings) * 2);
  tcase_add_loop_test (tests, test_exposure_ramp_raises_nothing, 0,
      G_N_ELEMENTS (exposures) * 2);
  tcase_add_loop_test (
      tests, test_lights_on_raise_nothing, 0, G_N_ELEMENTS (lightings));
  tcase_add_loop_test (
      tests, test_flash_does_not_repeat_an_alert, 0, G_N_ELEMENTS (flashes));
  tcase_add_loop_test (tests, test_normal_life_raises_nothing, 0, 2);
  tcase_add_test (tests, test_perfect_footage_does_not_flag_everything);
  tcase_add_loop_test (
      tests, test_blank_frames_give_numbers, 0, G_N_ELEMENTS (blanks) * 2);
  tcase_add_test (tests, test_night_mode_still_finds_things);
  tcase_add_test (tests, test_drowned_picture_is_not_inspected);
  tcase_add_test (tests, test_blackout_with_a_clock_is_never_learnt);
  tcase_add_loop_test (
      tests, test_bare_scene_is_learnt_before_an_intruder, 0, 2);
  return suite;
}

GST_CHECK_MAIN (gwrnovelty_complaints)
