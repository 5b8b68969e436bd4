/* SPDX-License-Identifier: LGPL-2.1-or-later */

/* What novelty-overlay draws, and how it behaves in a pipeline. */

#include <math.h>

#include "overlay-harness.h"

#define WIDTH 320
#define HEIGHT 240

static Overlay *
new_rgb_overlay (const gchar *properties)
{
  return overlay_new (properties, "RGB", WIDTH, HEIGHT);
}

static gint
count_pixels (const Picture *picture, gboolean (*matches) (const guint8 *))
{
  gint count = 0;

  for (gint i = 0; i < picture->width * picture->height; i++)
    count += matches (picture->pixels[i]);
  return count;
}

static gboolean
is_drawn (const guint8 *pixel)
{
  return pixel[0] != BACKGROUND;
}

static gboolean
is_amber (const guint8 *pixel)
{
  return pixel[0] > 240 && pixel[1] > 160 && pixel[2] < 20;
}

GST_START_TEST (test_box_lies_on_the_region)
{
  g_autoptr (Overlay) overlay = new_rgb_overlay (ONLY_BOXES);
  g_autoptr (Picture) picture =
      overlay_draw (overlay, overlay_new_boxed_frame (overlay, 1, 1));

  fail_unless (is_red (picture_at (picture, 80, 120)));
  fail_unless (is_red (picture_at (picture, 239, 120)));
  fail_unless (is_red (picture_at (picture, 200, 60)));
  fail_unless (is_red (picture_at (picture, 200, 179)));
  fail_if (is_drawn (picture_at (picture, 79, 120)));
  fail_if (is_drawn (picture_at (picture, 240, 120)));
  fail_if (is_drawn (picture_at (picture, 200, 59)));
  fail_if (is_drawn (picture_at (picture, 200, 180)));
  fail_if (is_drawn (picture_at (picture, 160, 120)));
}
GST_END_TEST;

static Picture *
draw_arm (GstNoveltyArm arm)
{
  g_autoptr (Overlay) overlay = new_rgb_overlay (ONLY_BOXES);
  GstBuffer *frame = overlay_new_frame (overlay, GST_NOVELTY_STATE_UNSCORED);

  g_array_append_val (gst_buffer_get_novelty_meta (frame)->arms, arm);
  return overlay_draw (overlay, frame);
}

GST_START_TEST (test_arms_show_belief_choice_and_the_way_to_turn)
{
  GstNoveltyArm arm = { 80, 60, 160, 120, 1, .belief = 0.2, .bearing = 50,
    .visible = TRUE };
  g_autoptr (Picture) plain = draw_arm (arm);
  arm.belief = 0.7;
  g_autoptr (Picture) likelier = draw_arm (arm);
  arm.chosen = TRUE;
  g_autoptr (Picture) chosen = draw_arm (arm);
  arm.visible = FALSE;
  g_autoptr (Picture) unseen = draw_arm (arm);

  fail_if (picture_equal (plain, likelier));
  fail_unless (picture_at (plain, 80, 120)[0] == 255);
  fail_unless (
      picture_at (chosen, 80, 120)[1] > 2 * picture_at (chosen, 80, 120)[0]);
  fail_if (is_drawn (picture_at (unseen, 80, 120)));
  fail_unless (is_drawn (picture_at (unseen, 319, 116)));
}
GST_END_TEST;

GST_START_TEST (test_label_gives_id_and_score)
{
  g_autoptr (Overlay) overlay = new_rgb_overlay (ONLY_BOXES);
  g_autoptr (Picture) usual =
      overlay_draw (overlay, overlay_new_boxed_frame (overlay, 0.83, 7));
  const struct
  {
    gdouble score;
    guint id;
    gboolean same;
  } others[] = { { 0.831, 7, TRUE }, { 0.84, 7, FALSE }, { 0.83, 8, FALSE },
    { NAN, 7, FALSE } };

  for (guint i = 0; i < G_N_ELEMENTS (others); i++) {
    g_autoptr (Picture) other = overlay_draw (overlay,
        overlay_new_boxed_frame (overlay, others[i].score, others[i].id));

    fail_unless_equals_int (picture_equal (usual, other), others[i].same);
  }
}
GST_END_TEST;

static gint
count_drawn_for (const gchar *properties, gint x, gint y, gboolean novel)
{
  g_autoptr (Overlay) overlay = new_rgb_overlay (properties);
  GstBuffer *frame = overlay_new_frame (overlay, GST_NOVELTY_STATE_INSPECTING);
  GstNoveltyMeta *meta = gst_buffer_get_novelty_meta (frame);

  add_region (
      meta->regions, (GstNoveltyRegion){ x, y, 10, 10, 0.9, novel, novel });
  add_region (meta->salient,
      (GstNoveltyRegion){ .x = 100, .y = 100, .w = 20, .h = 20 });

  g_autoptr (Picture) picture = overlay_draw (overlay, frame);

  return count_pixels (picture, is_drawn);
}

GST_START_TEST (test_label_stays_in_view)
{
  gint in_the_middle = count_drawn_for (ONLY_BOXES, 100, 100, TRUE);

  fail_unless_equals_int (
      count_drawn_for (ONLY_BOXES, WIDTH - 10, 0, TRUE), in_the_middle);
  fail_unless_equals_int (
      count_drawn_for (ONLY_BOXES, 0, HEIGHT - 10, TRUE), in_the_middle);
}
GST_END_TEST;

GST_START_TEST (test_candidates_and_salient_patches_on_request)
{
  fail_unless_equals_int (count_drawn_for (ONLY_BOXES, 50, 50, FALSE), 0);
  fail_unless_equals_int (
      count_drawn_for (ONLY_BOXES " show-candidates=true", 50, 50, FALSE),
      4 * 9);
  fail_unless_equals_int (
      count_drawn_for (ONLY_BOXES " show-salient=true", 50, 50, FALSE), 4 * 19);
}
GST_END_TEST;

static Picture *
draw_state (GstNoveltyState state, gdouble familiarity)
{
  g_autoptr (Overlay) overlay = new_rgb_overlay ("show-trace=false");
  GstBuffer *frame = overlay_new_frame (overlay, state);

  gst_buffer_get_novelty_meta (frame)->familiarity = familiarity;
  return overlay_draw (overlay, frame);
}

GST_START_TEST (test_each_state_has_its_own_look)
{
  g_autoptr (GEnumClass) states = g_type_class_ref (GST_TYPE_NOVELTY_STATE);

  for (gint state = 0; state <= states->maximum; state++) {
    g_autoptr (Picture) picture = draw_state (state, 0);
    gboolean blind = state == GST_NOVELTY_STATE_SETTLING ||
        state >= GST_NOVELTY_STATE_UNKNOWN_PLACE;

    fail_unless_equals_int (
        is_amber (picture_at (picture, WIDTH - 1, 99)), blind);
    for (gint earlier = 0; earlier < state; earlier++) {
      g_autoptr (Picture) other = draw_state (earlier, 0);

      fail_if (picture_equal (picture, other));
    }
  }
}
GST_END_TEST;

GST_START_TEST (test_learning_shows_the_familiarity)
{
  g_autoptr (Picture) before = draw_state (GST_NOVELTY_STATE_LEARNING, 0.50);
  g_autoptr (Picture) after = draw_state (GST_NOVELTY_STATE_LEARNING, 0.51);

  fail_if (picture_equal (before, after));
}
GST_END_TEST;

static gint
count_in_trace (Overlay *overlay, GstClockTime pts, GstNoveltyState state,
    gdouble score, gboolean (*matches) (const guint8 *))
{
  GstBuffer *frame = overlay_new_frame (overlay, state);

  GST_BUFFER_PTS (frame) = pts;
  gst_buffer_get_novelty_meta (frame)->score = score;

  g_autoptr (Picture) picture = overlay_draw (overlay, frame);

  return count_pixels (picture, matches);
}

static gboolean
trace_has_peak (Overlay *overlay, GstClockTime pts, gdouble score)
{
  return count_in_trace (
             overlay, pts, GST_NOVELTY_STATE_INSPECTING, score, is_red) > 0;
}

static const guint frame_rates[] = { 1, 5, 100 };

GST_START_TEST (test_trace_keeps_a_peak_for_the_trace_time)
{
  g_autoptr (Overlay) overlay = new_rgb_overlay ("trace-time=4");
  guint rate = frame_rates[__i__];

  fail_if (trace_has_peak (overlay, 0, 0.49));
  for (guint n = rate; n < 6 * rate; n++) {
    gboolean shown =
        trace_has_peak (overlay, n * GST_SECOND / rate, n == rate ? 0.9 : 0.1);

    fail_unless_equals_int (shown, n < 5 * rate);
  }
}
GST_END_TEST;

GST_START_TEST (test_trace_starts_again_when_time_goes_back)
{
  g_autoptr (Overlay) overlay = new_rgb_overlay ("");

  fail_unless (trace_has_peak (overlay, 5 * GST_SECOND, 0.9));
  fail_if (trace_has_peak (overlay, 4 * GST_SECOND, 0.1));
}
GST_END_TEST;

GST_START_TEST (test_trace_moves_without_timestamps)
{
  g_autoptr (Overlay) overlay = new_rgb_overlay ("");

  for (guint n = 0; n < 130; n++)
    fail_unless_equals_int (
        trace_has_peak (overlay, GST_CLOCK_TIME_NONE, n == 0), n < 120);
}
GST_END_TEST;

GST_START_TEST (test_trace_marks_a_gap_in_the_watch)
{
  g_autoptr (Overlay) overlay = new_rgb_overlay ("show-state=false");

  fail_if (
      count_in_trace (overlay, 0, GST_NOVELTY_STATE_INSPECTING, 0, is_amber));
  count_in_trace (overlay, GST_SECOND, GST_NOVELTY_STATE_DARK, 0, is_amber);
  fail_unless (count_in_trace (
      overlay, 2 * GST_SECOND, GST_NOVELTY_STATE_INSPECTING, 0, is_amber));
}
GST_END_TEST;

GST_START_TEST (test_heat_map_shows_the_chosen_map)
{
  g_autoptr (Overlay) overlay = new_rgb_overlay (ONLY_BOXES);
  const gchar *choices[] = { "none", "saliency", "novelty" };
  GstBuffer *frame = overlay_new_frame (overlay, GST_NOVELTY_STATE_INSPECTING);

  set_hot_cell (&gst_buffer_get_novelty_meta (frame)->saliency_map, 0, 3);
  set_hot_cell (&gst_buffer_get_novelty_meta (frame)->novelty_map, 2, 1);
  gst_util_set_object_arg (
      G_OBJECT (overlay->harness->element), "heat-map", choices[__i__]);

  g_autoptr (Picture) picture = overlay_draw (overlay, frame);

  fail_unless_equals_int (picture_at (picture, 40, 210)[0] > 210, __i__ == 1);
  fail_unless_equals_int (picture_at (picture, 200, 90)[0] > 210, __i__ == 2);

  /* It fades evenly from the centre of the cell. */
  gint left = picture_at (picture, 160, 90)[0];

  fail_unless (ABS (picture_at (picture, 239, 90)[0] - left) <= 2);
  fail_unless (ABS (picture_at (picture, 200, 60)[0] - left) <= 3);
}
GST_END_TEST;

GST_START_TEST (test_heat_map_waits_for_its_map)
{
  fail_unless_equals_int (
      count_drawn_for (ONLY_BOXES " heat-map=novelty", 50, 50, FALSE), 0);
}
GST_END_TEST;

GST_START_TEST (test_asks_upstream_for_what_it_shows)
{
  g_autoptr (Overlay) overlay = new_rgb_overlay ("");
  GstHarness *h = overlay->harness;

  fail_unless_equals_int (gst_novelty_query_extras (h->srcpad), 0);

  gst_pad_check_reconfigure (h->srcpad);
  g_object_set (h->element, "show-trace", FALSE, NULL);
  fail_if (gst_pad_check_reconfigure (h->srcpad));

  gst_util_set_object_arg (G_OBJECT (h->element), "heat-map", "novelty");
  fail_unless (gst_pad_check_reconfigure (h->srcpad));
  fail_unless_equals_int (
      gst_novelty_query_extras (h->srcpad), GST_NOVELTY_EXTRA_NOVELTY_MAP);

  gst_util_set_object_arg (G_OBJECT (h->element), "heat-map", "saliency");
  g_object_set (h->element, "show-salient", TRUE, NULL);
  fail_unless_equals_int (gst_novelty_query_extras (h->srcpad),
      GST_NOVELTY_EXTRA_SALIENCY_MAP | GST_NOVELTY_EXTRA_SALIENT);
}
GST_END_TEST;

GST_START_TEST (test_leaves_no_crop_to_the_sink)
{
  g_autoptr (Overlay) overlay = new_rgb_overlay ("");
  g_autoptr (GstCaps) caps = gst_video_info_to_caps (&overlay->info);
  g_autoptr (GstQuery) query = gst_query_new_allocation (caps, FALSE);
  GstHarness *h = overlay->harness;

  gst_harness_add_propose_allocation_meta (h, GST_VIDEO_META_API_TYPE, NULL);
  gst_harness_add_propose_allocation_meta (
      h, GST_VIDEO_CROP_META_API_TYPE, NULL);
  fail_unless (gst_pad_peer_query (h->srcpad, query));
  fail_unless (
      gst_query_find_allocation_meta (query, GST_VIDEO_META_API_TYPE, NULL));
  fail_if (gst_query_find_allocation_meta (
      query, GST_VIDEO_CROP_META_API_TYPE, NULL));
}
GST_END_TEST;

GST_START_TEST (test_drops_no_late_frame)
{
  g_autoptr (Overlay) overlay = new_rgb_overlay ("");
  GstBuffer *frame = overlay_new_boxed_frame (overlay, 1, 1);

  gst_harness_push_upstream_event (overlay->harness,
      gst_event_new_qos (GST_QOS_TYPE_UNDERFLOW, 9, GST_SECOND, GST_SECOND));
  GST_BUFFER_PTS (frame) = 0;
  gst_harness_push (overlay->harness, frame);
  fail_unless_equals_int (gst_harness_buffers_received (overlay->harness), 1);
}
GST_END_TEST;

GST_START_TEST (test_names_the_missing_element)
{
  g_autoptr (Overlay) overlay = new_rgb_overlay ("");
  GstElement *element = with_bus (overlay->harness->element);

  fail_unless_equals_int (gst_harness_push (overlay->harness,
                              gst_buffer_new_and_alloc (overlay->info.size)),
      GST_FLOW_ERROR);
  assert_posted_error (
      element, GST_STREAM_ERROR, GST_STREAM_ERROR_FORMAT, "saliencymap");
}
GST_END_TEST;

static Suite *
overlay_suite (void)
{
  Suite *suite = suite_create ("overlay");
  TCase *tc = tcase_create ("general");

  suite_add_tcase (suite, tc);
  tcase_add_test (tc, test_box_lies_on_the_region);
  tcase_add_test (tc, test_arms_show_belief_choice_and_the_way_to_turn);
  tcase_add_test (tc, test_label_gives_id_and_score);
  tcase_add_test (tc, test_label_stays_in_view);
  tcase_add_test (tc, test_candidates_and_salient_patches_on_request);
  tcase_add_test (tc, test_each_state_has_its_own_look);
  tcase_add_test (tc, test_learning_shows_the_familiarity);
  tcase_add_loop_test (tc, test_trace_keeps_a_peak_for_the_trace_time, 0,
      G_N_ELEMENTS (frame_rates));
  tcase_add_test (tc, test_trace_starts_again_when_time_goes_back);
  tcase_add_test (tc, test_trace_moves_without_timestamps);
  tcase_add_test (tc, test_trace_marks_a_gap_in_the_watch);
  tcase_add_loop_test (tc, test_heat_map_shows_the_chosen_map, 0, 3);
  tcase_add_test (tc, test_heat_map_waits_for_its_map);
  tcase_add_test (tc, test_asks_upstream_for_what_it_shows);
  tcase_add_test (tc, test_leaves_no_crop_to_the_sink);
  tcase_add_test (tc, test_drops_no_late_frame);
  tcase_add_test (tc, test_names_the_missing_element);
  return suite;
}

GST_CHECK_MAIN (overlay);
