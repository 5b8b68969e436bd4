/* SPDX-License-Identifier: LGPL-2.1-or-later */

/* Results on their way through other elements to the overlay and the log. */

#include <glib/gstdio.h>

#include "elements/overlay-harness.h"

#define RGB_320 "video/x-raw,format=RGBA,width=320,height=240"

/* Each ends in RGB_320. */
static const gchar *routes[] = {
  "queue ! videoconvert ! videoscale",
  "videoscale ! videoconvert",
  "videoconvert ! video/x-raw,format=YUY2 ! queue ! videoscale ! "
  "video/x-raw,width=640,height=480 ! videoconvert ! videoscale",
  "tee name=t ! queue ! videoconvert ! videoscale name=last "
  "t. ! queue ! novelty-overlay ! fakesink async=false last.",
};

static GstBuffer *
new_frame (void)
{
  Overlay source = { 0 };

  gst_video_info_set_format (&source.info, GST_VIDEO_FORMAT_I420, 160, 120);
  return overlay_new_boxed_frame (&source, 0.75, 7);
}

static GstHarness *
new_pipeline (const gchar *launch)
{
  GstHarness *h = gst_harness_new_parse (launch);

  gst_harness_set_src_caps_str (h,
      "video/x-raw,format=I420,width=160,height=120,framerate=20/"
      "1,pixel-aspect-ratio=1/1");
  return h;
}

GST_START_TEST (test_results_reach_the_overlay_and_the_log)
{
  g_autofree gchar *path = NULL;
  g_autofree gchar *line = NULL;

  g_close (g_file_open_tmp ("transport-XXXXXX", &path, NULL), NULL);

  g_autofree gchar *launch = g_strdup_printf (
      "%s ! " RGB_320 " ! novelty-overlay ! noveltylog location=\"%s\"",
      routes[__i__], path);
  GstHarness *h = new_pipeline (launch);
  g_autoptr (GstBuffer) drawn = gst_harness_push_and_pull (h, new_frame ());
  guint8 right_edge[4];

  gst_buffer_extract (drawn, sizeof (right_edge) * (120 * 320 + 239),
      right_edge, sizeof (right_edge));
  g_file_get_contents (path, &line, NULL, NULL);
  g_unlink (path);
  gst_harness_teardown (h);

  fail_unless (is_red (right_edge));
  fail_unless (strstr (line,
                   "{\"x\":80,\"y\":60,\"w\":160,\"h\":120,\"score\":0.75,"
                   "\"novel\":true,\"id\":7}"),
      "%s", line);
}
GST_END_TEST;

GST_START_TEST (test_another_branch_gets_clean_frames)
{
  GstHarness *h = new_pipeline (
      "tee name=t ! novelty-overlay ! fakesink async=false t. ! identity");
  g_autoptr (GstBuffer) clean = new_frame ();
  g_autoptr (GstBuffer) passed = gst_harness_push_and_pull (h, new_frame ());
  GstMapInfo map;

  gst_buffer_map (clean, &map, GST_MAP_READ);
  gst_check_buffer_data (passed, map.data, map.size);
  gst_buffer_unmap (clean, &map);
  gst_harness_teardown (h);
}
GST_END_TEST;

GST_START_TEST (test_requests_come_from_every_branch)
{
  GstHarness *h = new_pipeline (
      "queue ! tee name=t ! queue ! videoconvert ! novelty-overlay "
      "heat-map=saliency ! "
      "fakesink async=false t. ! videoscale ! noveltylog location=/dev/null ! "
      "novelty-overlay heat-map=novelty ! novelty-overlay show-salient=true");

  fail_unless_equals_int (gst_novelty_query_extras (h->srcpad),
      GST_NOVELTY_EXTRA_SALIENCY_MAP | GST_NOVELTY_EXTRA_NOVELTY_MAP |
          GST_NOVELTY_EXTRA_SALIENT);
  gst_harness_teardown (h);
}
GST_END_TEST;

static Suite *
transport_suite (void)
{
  Suite *suite = suite_create ("transport");
  TCase *tc = tcase_create ("general");

  suite_add_tcase (suite, tc);
  tcase_add_loop_test (
      tc, test_results_reach_the_overlay_and_the_log, 0, G_N_ELEMENTS (routes));
  tcase_add_test (tc, test_another_branch_gets_clean_frames);
  tcase_add_test (tc, test_requests_come_from_every_branch);
  return suite;
}

GST_CHECK_MAIN (transport);
