/* SPDX-License-Identifier: LGPL-2.1-or-later */

#include "results.h"
#include "vision/harness.h"

static Scene *scene;

static void
setup (void)
{
  scene = scene_new (160, 120);
  scene_fill (scene, 0x406040);
  scene_draw (scene, 100, 40, 4, 0, 4, 0xff2020);
}

static void
teardown (void)
{
  g_free (scene);
}

static void
assert_extras (GstHarness *harness, gboolean regions, gboolean map)
{
  g_autoptr (GstBuffer) buffer = harness_show (harness, scene);
  GstNoveltyMeta *meta = gst_buffer_get_novelty_meta (buffer);

  assert_equals_int (meta->salient->len, regions ? 10 : 0);
  assert_equals_int (meta->saliency_map.values != NULL, map);
}

static void
assert_picture_size (GstBuffer *buffer, gint width, gint height)
{
  GstBuffer *pyramid = gst_buffer_get_novelty_meta (buffer)->pyramid;
  NoveltyPicture picture;
  GstMapInfo map;

  fail_unless (novelty_picture_map (&picture, pyramid, &map));
  assert_equals_int (picture.width, width);
  assert_equals_int (picture.height, height);
  gst_buffer_unmap (pyramid, &map);
}

GST_START_TEST (test_regions_are_in_frame_pixels)
{
  g_autoptr (GstHarness) harness =
      gst_harness_new_parse ("saliencymap attach-regions=true");
  g_autoptr (GArray) formats = scene_formats ();

  /* Each turn also changes the caps of the running element. */
  for (guint i = 0; i < formats->len; i++) {
    gint times = 1 + (gint) i % 4;
    g_autoptr (GstBuffer) buffer = gst_harness_push_and_pull (harness,
        harness_make_frame (harness, scene,
            g_array_index (formats, GstVideoFormat, i), 160 * times,
            120 * times));
    GstNoveltyRegion *best = &g_array_index (
        gst_buffer_get_novelty_meta (buffer)->salient, GstNoveltyRegion, 0);

    fail_unless (best->w == 32 * times && best->h == 32 * times);
    fail_unless (ABS (best->x / times + 16 - 100) <= 5);
    fail_unless (ABS (best->y / times + 16 - 40) <= 5);
    assert_equals_float (best->score, 1);
  }
}
GST_END_TEST

GST_START_TEST (test_one_pixel)
{
  g_autoptr (GstHarness) harness =
      gst_harness_new_parse ("saliencymap attach-regions=true");
  g_autoptr (GstBuffer) buffer = gst_harness_push_and_pull (harness,
      harness_make_frame (harness, scene, GST_VIDEO_FORMAT_I420, 1, 1));
  GArray *regions = gst_buffer_get_novelty_meta (buffer)->salient;

  assert_equals_int (regions->len, 10);
  for (guint i = 0; i < regions->len; i++) {
    GstNoveltyRegion *region = &g_array_index (regions, GstNoveltyRegion, i);

    fail_unless (!region->x && !region->y && region->w == 1 && region->h == 1);
  }
}
GST_END_TEST

GST_START_TEST (test_width_is_rounded)
{
  g_autoptr (GstHarness) harness =
      gst_harness_new_parse ("saliencymap width=317");
  g_autoptr (GstBuffer) buffer = harness_show (harness, scene);

  assert_picture_size (buffer, 320, 240);
}
GST_END_TEST

GST_START_TEST (test_shared_frame_is_not_copied)
{
  g_autoptr (GstHarness) harness = gst_harness_new_parse (
      "tee name=tee ! fakesink async=false  "
      "tee. ! saliencymap ! hsihistogram regions=salient");
  g_autoptr (GstBuffer) in =
      harness_make_frame (harness, scene, GST_VIDEO_FORMAT_NV12, 320, 240);
  g_autoptr (GstBuffer) out =
      gst_harness_push_and_pull (harness, gst_buffer_ref (in));

  fail_unless (
      gst_buffer_peek_memory (in, 0) == gst_buffer_peek_memory (out, 0));
  fail_if (gst_buffer_get_novelty_meta (in));
  assert_picture_size (out, 160, 120);
}
GST_END_TEST

GST_START_TEST (test_late_frames_are_not_dropped)
{
  g_autoptr (GstHarness) harness = gst_harness_new ("saliencymap");
  GstBuffer *frame =
      harness_make_frame (harness, scene, GST_VIDEO_FORMAT_NV12, 160, 120);

  gst_harness_push_upstream_event (harness,
      gst_event_new_qos (GST_QOS_TYPE_UNDERFLOW, 2, GST_SECOND, GST_SECOND));
  GST_BUFFER_PTS (frame) = 0;
  assert_equals_int (gst_harness_push (harness, frame), GST_FLOW_OK);
  assert_equals_int (gst_harness_buffers_received (harness), 1);
}
GST_END_TEST

GST_START_TEST (test_extras_by_property)
{
  g_autoptr (GstHarness) harness = gst_harness_new ("saliencymap");

  assert_extras (harness, FALSE, FALSE);
  g_object_set (harness->element, "attach-map", TRUE, NULL);
  assert_extras (harness, FALSE, TRUE);
  g_object_set (
      harness->element, "attach-map", FALSE, "attach-regions", TRUE, NULL);
  assert_extras (harness, TRUE, FALSE);
}
GST_END_TEST

GST_START_TEST (test_extras_by_query)
{
  g_autoptr (GstHarness) harness = gst_harness_new ("saliencymap");
  gulong request = request_extras (harness->sinkpad, GST_NOVELTY_EXTRA_SALIENT);

  assert_extras (harness, TRUE, FALSE);
  request_extras (harness->sinkpad, GST_NOVELTY_EXTRA_SALIENCY_MAP);
  gst_harness_push_upstream_event (harness, gst_event_new_reconfigure ());
  assert_extras (harness, TRUE, TRUE);
  gst_pad_remove_probe (harness->sinkpad, request);
  gst_harness_push_upstream_event (harness, gst_event_new_reconfigure ());
  assert_extras (harness, FALSE, TRUE);
}
GST_END_TEST

GST_START_TEST (test_extras_for_a_branch_linked_late)
{
  g_autoptr (GstHarness) harness =
      gst_harness_new_parse ("saliencymap ! tee name=tee ! identity");
  g_autoptr (GstElement) tee = gst_harness_find_element (harness, "tee");
  GstElement *branch = gst_parse_bin_from_description (
      "hsihistogram regions=salient ! fakesink async=false", TRUE, NULL);

  assert_extras (harness, FALSE, FALSE);
  gst_bin_add (GST_BIN (harness->element), branch);
  gst_element_sync_state_with_parent (branch);
  fail_unless (gst_element_link (tee, branch));
  assert_extras (harness, TRUE, FALSE);
}
GST_END_TEST

GST_START_TEST (test_map_outlives_its_frame)
{
  GstHarness *harness = gst_harness_new_parse ("saliencymap attach-map=true");
  GstBuffer *buffer = harness_show (harness, scene);
  GstNoveltyMap map = gst_buffer_get_novelty_meta (buffer)->saliency_map;
  g_autoptr (GBytes) values = g_bytes_ref (map.values);

  gst_buffer_unref (buffer);
  scene_fill (scene, 0);
  gst_buffer_unref (harness_show (harness, scene));
  gst_harness_teardown (harness);

  const guint8 *heat = g_bytes_get_data (values, NULL);

  fail_unless (map.width == 80 && map.height == 60);
  assert_equals_int (g_bytes_get_size (values), 4800);
  fail_unless (heat[20 * 80 + 50] > 128 && heat[50 * 80 + 10] < 16);
}
GST_END_TEST

GST_START_TEST (test_upstream_must_crop)
{
  g_autoptr (GstHarness) harness = gst_harness_new ("saliencymap");

  gst_harness_add_propose_allocation_meta (
      harness, GST_VIDEO_META_API_TYPE, NULL);
  gst_harness_add_propose_allocation_meta (
      harness, GST_VIDEO_CROP_META_API_TYPE, NULL);
  gst_buffer_unref (harness_show (harness, scene));

  g_autoptr (GstCaps) caps = gst_pad_get_current_caps (harness->srcpad);
  g_autoptr (GstQuery) query = gst_query_new_allocation (caps, FALSE);

  fail_unless (gst_pad_peer_query (harness->srcpad, query));
  fail_unless (
      gst_query_find_allocation_meta (query, GST_VIDEO_META_API_TYPE, NULL));
  fail_if (gst_query_find_allocation_meta (
      query, GST_VIDEO_CROP_META_API_TYPE, NULL));
}
GST_END_TEST

GST_START_TEST (test_other_formats_are_refused)
{
  g_autoptr (GstHarness) harness = gst_harness_new ("saliencymap");
  GstBuffer *frame =
      harness_make_frame (harness, scene, GST_VIDEO_FORMAT_P010_10LE, 160, 120);

  assert_equals_int (
      gst_harness_push (harness, frame), GST_FLOW_NOT_NEGOTIATED);
}
GST_END_TEST

GST_START_TEST (test_short_buffer_is_an_error)
{
  g_autoptr (GstHarness) harness = gst_harness_new ("saliencymap");
  GstBuffer *frame =
      harness_make_frame (harness, scene, GST_VIDEO_FORMAT_NV12, 160, 120);

  with_bus (harness->element);
  gst_buffer_set_size (frame, 1000);
  assert_equals_int (gst_harness_push (harness, frame), GST_FLOW_ERROR);
  assert_posted_error (
      harness->element, GST_STREAM_ERROR, GST_STREAM_ERROR_FORMAT, "frame");
}
GST_END_TEST

static Suite *
saliencymap_suite (void)
{
  Suite *suite = suite_create ("saliencymap");
  TCase *tcase = tcase_create ("general");

  suite_add_tcase (suite, tcase);
  tcase_add_checked_fixture (tcase, setup, teardown);
  tcase_add_test (tcase, test_regions_are_in_frame_pixels);
  tcase_add_test (tcase, test_one_pixel);
  tcase_add_test (tcase, test_width_is_rounded);
  tcase_add_test (tcase, test_shared_frame_is_not_copied);
  tcase_add_test (tcase, test_late_frames_are_not_dropped);
  tcase_add_test (tcase, test_extras_by_property);
  tcase_add_test (tcase, test_extras_by_query);
  tcase_add_test (tcase, test_extras_for_a_branch_linked_late);
  tcase_add_test (tcase, test_map_outlives_its_frame);
  tcase_add_test (tcase, test_upstream_must_crop);
  tcase_add_test (tcase, test_other_formats_are_refused);
  tcase_add_test (tcase, test_short_buffer_is_an_error);
  return suite;
}

GST_CHECK_MAIN (saliencymap)
