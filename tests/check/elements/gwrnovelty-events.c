/* SPDX-License-Identifier: LGPL-2.1-or-later */

/* What gwrnovelty reports: boxes, events and states. */

#include "gwrnovelty-rig.h"

static const gint rates[] = { 1, 5, 30 };

static guint
assert_boxed (Rig *rig, const Thing *thing, gdouble least_fit)
{
  gdouble fit;
  const GstNoveltyRegion *region = rig_find (rig, thing, &fit);

  fail_unless (region && fit >= least_fit, "at %.1f s the box fits by %.2f",
      (gdouble) rig->now / GST_SECOND, fit);
  return region->id;
}

/* Returns a rig with the red box in view, and its event open. */
static Rig *
with_open_event (gint fps)
{
  Rig *rig = rig_new_taught ("", fps, 0);

  rig->camera.things[0] = red_box;
  rig_run (rig, 1);
  assert_events (rig, 1, 0);
  return rig;
}

GST_START_TEST (test_one_object_is_one_event)
{
  g_autoptr (Rig) rig = with_open_event (rates[__i__]);
  GstClockTime came = rig->now - GST_SECOND;
  const Event *event = &rig->events[0];

  for (gint i = 0; i < 4 * rig->camera.fps; i++) {
    fail_unless (rig_step (rig));
    assert_equals_int (assert_boxed (rig, &red_box, 0.5), event->first.id);
    fail_unless (rig->meta->score > GST_NOVELTY_THRESHOLD);
  }
  rig->camera.things[0] = (Thing){ 0 };
  rig_run (rig, 4);
  assert_events (rig, 1, 1);
  assert_states (rig, "");
  fail_unless (rig->meta->score < GST_NOVELTY_THRESHOLD);
  fail_unless (event->began < came + GST_SECOND / 2);
  fail_unless (event->ended > came + 5 * GST_SECOND);
  fail_unless (event->seen_for > 3900 * GST_MSECOND &&
      event->seen_for < 5500 * GST_MSECOND);
}
GST_END_TEST

GST_START_TEST (test_moving_object_keeps_its_id)
{
  g_autoptr (Rig) rig = with_open_event (rates[__i__]);

  for (gint i = 0; i < 6 * rig->camera.fps; i++) {
    rig->camera.things[0].x += 15.0 / rig->camera.fps;
    fail_unless (rig_step (rig));
    assert_boxed (rig, &rig->camera.things[0], 0.3);
  }
  assert_events (rig, 1, 0);
}
GST_END_TEST

GST_START_TEST (test_object_on_a_route_is_one_event_a_lap)
{
  g_autoptr (Rig) rig = rig_new_taught ("", 10, PAN_SPEED);

  rig_run (rig, LAP);
  assert_events (rig, 0, 0);
  rig->camera.things[0] = red_box;
  rig->camera.things[0].x = 330;
  for (gint lap = 1; lap <= 2; lap++) {
    rig_run (rig, 2.3);
    assert_boxed (rig, &rig->camera.things[0], 0.4);
    rig_run (rig, LAP - 2.3);
    assert_events (rig, lap, lap);
  }
  assert_states (rig, "");
}
GST_END_TEST

GST_START_TEST (test_dropped_frames_end_no_track)
{
  g_autoptr (Rig) rig = with_open_event (10);

  for (gint i = 0; i < 3; i++) {
    rig->now += 20 * GST_SECOND;
    fail_unless (rig_step (rig));
    assert_boxed (rig, &red_box, 0.5);
  }
  assert_events (rig, 1, 0);
}
GST_END_TEST

GST_START_TEST (test_open_events_end_with_the_stream)
{
  g_autoptr (Rig) rig = with_open_event (10);

  if (__i__ == 0)
    rig_end_stream (rig);
  else if (__i__ == 1)
    rig_stop (rig);
  else
    gst_harness_push_event (rig->harness, gst_event_new_flush_stop (TRUE));
  assert_events (rig, 1, 1);
}
GST_END_TEST

GST_START_TEST (test_two_objects)
{
  g_autoptr (Rig) rig = with_open_event (10);

  rig->camera.things[1] = blue_box;
  rig_run (rig, 2);
  assert_events (rig, 2, 0);
  assert_equals_int (
      assert_boxed (rig, &red_box, 0.5), rig->events[0].first.id);
  rig->camera.things[0] = (Thing){ 0 };
  rig_run (rig, 4);
  assert_events (rig, 2, 1);
  assert_equals_int (
      assert_boxed (rig, &blue_box, 0.5), rig->events[1].first.id);
}
GST_END_TEST

static const Thing oddities[] = {
  /* A third of the frame, in colour and in grey. */
  { 40, 20, 80, 80, .colour = 0xd02818 },
  { 40, 20, 80, 80, .colour = 0x282828 },
  { 0, 0, 54, 120, .colour = 0x1838d0 },
  /* The wall's own look, from elsewhere in the view. */
  { 20, 40, 28, 28, .copy_from = 92 },
};

GST_START_TEST (test_oddity_is_one_box)
{
  g_autoptr (Rig) rig = rig_new_taught ("", 10, 0);

  rig->camera.things[0] = oddities[__i__];
  rig_run (rig, 4);
  assert_boxed (rig, &oddities[__i__], 0.5);
  assert_events (rig, 1, 0);
}
GST_END_TEST

/* Where a thing that was learnt goes: out of view, or across it. */
static const gdouble destinations[] = {
  400,
  110,
};

GST_START_TEST (test_familiar_thing_out_of_place)
{
  g_autoptr (Rig) rig = rig_new (GRID, "");
  Thing *thing = &rig->camera.things[0];
  gboolean in_view = destinations[__i__] < VIEW_WIDTH;

  *thing = red_box;
  rig_teach (rig, 7);
  assert_events (rig, 0, 0);
  thing->x = destinations[__i__];
  rig_run (rig, 3);
  assert_boxed (rig, &red_box, 0.4);
  if (in_view)
    assert_boxed (rig, thing, 0.4);
  assert_events (rig, 1 + in_view, 0);
}
GST_END_TEST

static const gchar *const blindings[] = { "unknown-place ", "covered ",
  "dark " };

static void
blind (Camera *camera, gint how)
{
  camera->place = how == 0 ? 2 : 1;
  camera->covered = how == 1;
  camera_set_gain (camera, how == 2 ? 0.01 : 1);
}

/* Each way of blinding, for a fixed camera and then on a route. */
GST_START_TEST (test_blindness_is_one_message)
{
  g_autoptr (Rig) rig = rig_new_taught ("", 10, __i__ / 3 * PAN_SPEED);

  blind (&rig->camera, __i__ % 3);
  rig_run (rig, 8);
  assert_states (rig, blindings[__i__ % 3]);
  blind (&rig->camera, -1);
  rig_run (rig, 3);
  assert_states (rig, "inspecting ");
  assert_events (rig, 0, 0);
}
GST_END_TEST

GST_START_TEST (test_unscored_frames_end_no_track)
{
  g_autoptr (Rig) rig = with_open_event (10);

  blind (&rig->camera, __i__);
  rig_run (rig, 5);
  blind (&rig->camera, -1);
  rig_run (rig, 3);
  assert_boxed (rig, &red_box, 0.5);
  assert_events (rig, 1, 0);
}
GST_END_TEST

GST_START_TEST (test_sensitivity_moves_the_threshold)
{
  g_autoptr (Rig) rig = rig_new_taught ("", 10, 0);
  gdouble score = 0;
  gint smallest[3];

  for (gint i = 0; i < 3; i++) {
    g_object_set (rig->detector, "sensitivity", 0.25 * (i + 1), NULL);
    rig->camera.things[0] = (Thing){ 0 };
    rig_run (rig, 3);
    fail_unless (rig->meta->score > score);
    score = rig->meta->score;

    rig->camera.things[0] = (Thing){ 60, 60, 0, 0, .colour = 0x606060 };
    for (smallest[i] = 1; !rig_find (rig, &rig->camera.things[0], NULL);
         smallest[i]++) {
      fail_unless (smallest[i] < 40);
      rig->camera.things[0].w = rig->camera.things[0].h = smallest[i];
      rig_run (rig, 0.6);
    }
  }
  fail_unless (smallest[0] > smallest[2] && smallest[0] >= smallest[1] &&
          smallest[1] >= smallest[2],
      "found from %d, %d and %d pixels", smallest[0], smallest[1], smallest[2]);
}
GST_END_TEST

/* By the property at 0, and by a query at 1. */
GST_START_TEST (test_novelty_map_on_request)
{
  g_autoptr (Rig) rig = with_open_event (10);

  fail_if (rig->meta->novelty_map.values);
  if (__i__) {
    request_extras (rig->harness->sinkpad, GST_NOVELTY_EXTRA_NOVELTY_MAP);
    gst_harness_push_upstream_event (
        rig->harness, gst_event_new_reconfigure ());
  } else {
    rig_set (rig, "novelty-map", "true");
  }
  fail_unless (rig_step (rig) && rig->meta->novelty_map.values);

  const GstNoveltyMap *map = &rig->meta->novelty_map;
  const guint8 *heat = g_bytes_get_data (map->values, NULL);
  guint x = (red_box.x + red_box.w / 2) * map->width / VIEW_WIDTH,
        y = (red_box.y + red_box.h / 2) * map->height / VIEW_HEIGHT;

  fail_unless (heat[y * map->width + x] > 128);
  fail_unless (heat[y * map->width + map->width - 1 - x] < 128);
}
GST_END_TEST

/* The side, in pixels of 1280 x 720, of the smallest square that is found at
 * each of three spots. */
static gint
smallest_found (gint analysis_width)
{
  static const gint sides[] = { 48, 32, 24, 16, 12, 8, 6, 4, 3, 2 };
  g_autofree gchar *front =
      g_strdup_printf ("saliencymap width=%d ! hsihistogram", analysis_width);
  g_autoptr (Rig) rig = rig_new (front, "");
  gint found = G_MAXINT;

  rig->camera.width = 1280;
  rig->camera.height = 720;
  rig->camera.fps = 1;
  rig_teach (rig, 7);
  for (gsize s = 0; s < G_N_ELEMENTS (sides); s++) {
    for (gint i = 0; i < 3; i++)
      rig->camera.things[i] = (Thing){ 27 + 45 * i, 25 + 33 * i, sides[s] / 8.0,
        sides[s] / 6.0, .colour = red_box.colour };
    rig_run (rig, 1);
    for (gint i = 0; i < 3; i++)
      if (!rig_find (rig, &rig->camera.things[i], NULL))
        return found;
    found = sides[s];
    /* A track that is open would be kept on less evidence. */
    memset (rig->camera.things, 0, sizeof rig->camera.things);
    rig_run (rig, 2);
    assert_equals_int (rig->ended, rig->begun);
  }
  return found;
}

GST_START_TEST (test_higher_width_finds_smaller_objects)
{
  gint before = 49;

  for (gint width = 160; width <= 640; width *= 2) {
    gint side = smallest_found (width);

    g_print ("width=%d finds a square of %d pixels\n", width, side);
    fail_unless (side < before);
    before = side;
  }
}
GST_END_TEST

static Suite *
gwrnovelty_events_suite (void)
{
  TCase *tests;
  Suite *suite = rig_suite_new ("gwrnovelty-events", &tests);

  tcase_add_loop_test (
      tests, test_one_object_is_one_event, 0, G_N_ELEMENTS (rates));
  tcase_add_loop_test (
      tests, test_moving_object_keeps_its_id, 0, G_N_ELEMENTS (rates));
  tcase_add_test (tests, test_object_on_a_route_is_one_event_a_lap);
  tcase_add_test (tests, test_dropped_frames_end_no_track);
  tcase_add_loop_test (tests, test_open_events_end_with_the_stream, 0, 3);
  tcase_add_test (tests, test_two_objects);
  tcase_add_loop_test (
      tests, test_oddity_is_one_box, 0, G_N_ELEMENTS (oddities));
  tcase_add_loop_test (
      tests, test_familiar_thing_out_of_place, 0, G_N_ELEMENTS (destinations));
  tcase_add_loop_test (tests, test_blindness_is_one_message, 0, 6);
  tcase_add_loop_test (
      tests, test_unscored_frames_end_no_track, 0, G_N_ELEMENTS (blindings));
  tcase_add_test (tests, test_sensitivity_moves_the_threshold);
  tcase_add_loop_test (tests, test_novelty_map_on_request, 0, 2);
  tcase_add_test (tests, test_higher_width_finds_smaller_objects);
  return suite;
}

GST_CHECK_MAIN (gwrnovelty_events)
