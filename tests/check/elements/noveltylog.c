/* SPDX-License-Identifier: LGPL-2.1-or-later */

#include <float.h>
#include <glib/gstdio.h>
#include <json-glib/json-glib.h>
#include <locale.h>
#include <math.h>

#include "results.h"

#define CAPS "video/x-raw,format=GRAY8,width=160,height=120"

static gchar *path;

static void
create_file (void)
{
  g_close (g_file_open_tmp ("noveltylog-XXXXXX", &path, NULL), NULL);
}

static void
remove_file (void)
{
  g_unlink (path);
  g_free (path);
}

static GstElement *
new_log (const gchar *location, gboolean append)
{
  GstElement *log = gst_element_factory_make ("noveltylog", NULL);

  g_object_set (log, "location", location, "append", append, NULL);
  return with_bus (gst_object_ref_sink (log));
}

static GstHarness *
start_log (const gchar *location, gboolean append)
{
  g_autoptr (GstElement) log = new_log (location, append);
  GstHarness *h = gst_harness_new_with_element (log, "sink", "src");

  gst_harness_set_src_caps_str (h, CAPS);
  return h;
}

static void
stop_log (GstHarness *h)
{
  gst_element_set_bus (h->element, NULL);
  gst_harness_teardown (h);
}

static GstBuffer *
new_frame (GstNoveltyState state)
{
  GstBuffer *buffer = gst_buffer_new ();

  add_results (buffer, state);
  return buffer;
}

static gchar *
read_log (void)
{
  gchar *text = NULL;

  fail_unless (g_file_get_contents (path, &text, NULL, NULL));
  return text;
}

static void
assert_log_is (const gchar *expected_json)
{
  g_autofree gchar *text = read_log ();
  g_autoptr (JsonNode) logged = json_from_string (text, NULL);
  g_autoptr (JsonNode) expected = json_from_string (expected_json, NULL);

  fail_unless (logged && json_node_equal (logged, expected), "%s", text);
}

static guint
count_lines (void)
{
  g_autofree gchar *text = read_log ();
  guint count = 0;

  for (const gchar *c = text; *c; c++)
    count += *c == '\n';
  return count;
}

GST_START_TEST (test_writes_every_field)
{
  GstHarness *h = start_log (path, FALSE);
  GstBuffer *buffer = new_frame (GST_NOVELTY_STATE_INSPECTING);
  GstNoveltyMeta *meta = gst_buffer_get_novelty_meta (buffer);

  /* In a locale with a decimal comma, if the tests run in one. */
  setlocale (LC_ALL, "");
  GST_BUFFER_PTS (buffer) = 5000 * GST_SECOND;
  meta->score = 0.75;
  meta->habituation = 0.125;
  meta->familiarity = 0.5;
  add_region (meta->regions, (GstNoveltyRegion){ 4, 6, 24, 20, 0.75, TRUE, 7 });
  add_region (meta->regions, (GstNoveltyRegion){ 1, 2, 3, 4, 0.25, FALSE, 0 });
  add_region (meta->salient, (GstNoveltyRegion){ 5, 6, 7, 8, 0.5, FALSE, 0 });
  fail_unless_equals_int (gst_harness_push (h, buffer), GST_FLOW_OK);

  assert_log_is (
      "{'pts': 5000000000000, 'state': 'inspecting', 'score': 0.75,"
      "'habituation': 0.125, 'familiarity': 0.5, 'regions': ["
      "{'x': 4, 'y': 6, 'w': 24, 'h': 20, 'score': 0.75,"
      " 'novel': true, 'id': 7},"
      "{'x': 1, 'y': 2, 'w': 3, 'h': 4, 'score': 0.25,"
      " 'novel': false}],"
      "'salient': [{'x': 5, 'y': 6, 'w': 7, 'h': 8, 'score': 0.5}]}");
  stop_log (h);
}
GST_END_TEST;

GST_START_TEST (test_logs_an_unscored_frame_without_timestamp)
{
  GstHarness *h = start_log (path, FALSE);

  gst_harness_push (h, new_frame (GST_NOVELTY_STATE_UNSCORED));
  assert_log_is ("{'pts': null, 'state': 'unscored', 'score': 0.0,"
                 "'habituation': 0.0, 'familiarity': 0.0, 'regions': []}");
  stop_log (h);
}
GST_END_TEST;

static const gdouble extreme_scores[] = { 1e-300, 1e-20, 1e-8, 1 - 1e-15, 1 };

GST_START_TEST (test_keeps_extreme_scores_apart)
{
  GstHarness *h = start_log (path, FALSE);
  GstBuffer *buffer = new_frame (GST_NOVELTY_STATE_INSPECTING);

  gst_buffer_get_novelty_meta (buffer)->score = extreme_scores[__i__];
  gst_harness_push (h, buffer);

  g_autofree gchar *text = read_log ();
  g_autoptr (JsonNode) line = json_from_string (text, NULL);

  fail_unless (line, "not JSON: %s", text);

  gdouble logged =
      json_object_get_double_member (json_node_get_object (line), "score");

  fail_unless (
      fabs (logged / extreme_scores[__i__] - 1) <= DBL_EPSILON, "%s", text);
  stop_log (h);
}
GST_END_TEST;

GST_START_TEST (test_passes_shared_frames_on_and_logs_each_at_once)
{
  GstHarness *h = start_log (path, FALSE);
  g_autoptr (GstBuffer) buffer = new_frame (GST_NOVELTY_STATE_LEARNING);

  for (guint n = 1; n <= 3; n++) {
    g_autoptr (GstBuffer) out =
        gst_harness_push_and_pull (h, gst_buffer_ref (buffer));

    fail_unless (out == buffer);
    fail_unless_equals_int (count_lines (), n);
  }
  stop_log (h);
}
GST_END_TEST;

GST_START_TEST (test_appends_only_on_request)
{
  gboolean append = __i__;

  g_file_set_contents (path, "{}\n{}\n", -1, NULL);

  GstHarness *h = start_log (path, append);

  gst_harness_push (h, new_frame (GST_NOVELTY_STATE_LEARNING));
  stop_log (h);
  fail_unless_equals_int (count_lines (), append ? 3 : 1);
}
GST_END_TEST;

GST_START_TEST (test_names_the_missing_element)
{
  GstHarness *h = start_log (path, FALSE);

  fail_unless_equals_int (
      gst_harness_push (h, gst_buffer_new ()), GST_FLOW_ERROR);
  assert_posted_error (
      h->element, GST_STREAM_ERROR, GST_STREAM_ERROR_FORMAT, "saliencymap");
  stop_log (h);
}
GST_END_TEST;

static void
assert_start_fails (const gchar *location, gint code, const gchar *mentions)
{
  g_autoptr (GstElement) log = new_log (location, FALSE);

  fail_unless_equals_int (
      gst_element_set_state (log, GST_STATE_PAUSED), GST_STATE_CHANGE_FAILURE);
  assert_posted_error (log, GST_RESOURCE_ERROR, code, mentions);
  gst_element_set_state (log, GST_STATE_NULL);
}

GST_START_TEST (test_refuses_to_start_without_a_writable_location)
{
  g_autofree gchar *below_a_file = g_build_filename (path, "log", NULL);

  assert_start_fails (NULL, GST_RESOURCE_ERROR_NOT_FOUND, "location");
  assert_start_fails (below_a_file, GST_RESOURCE_ERROR_OPEN_WRITE, path);
}
GST_END_TEST;

GST_START_TEST (test_reports_a_full_disk)
{
  GstHarness *h = start_log ("/dev/full", FALSE);

  fail_unless_equals_int (
      gst_harness_push (h, new_frame (GST_NOVELTY_STATE_LEARNING)),
      GST_FLOW_ERROR);
  assert_posted_error (h->element, GST_RESOURCE_ERROR,
      GST_RESOURCE_ERROR_NO_SPACE_LEFT, "/dev/full");
  stop_log (h);
}
GST_END_TEST;

static Suite *
noveltylog_suite (void)
{
  Suite *suite = suite_create ("noveltylog");
  TCase *tc = tcase_create ("general");

  suite_add_tcase (suite, tc);
  tcase_add_checked_fixture (tc, create_file, remove_file);
  tcase_add_test (tc, test_writes_every_field);
  tcase_add_test (tc, test_logs_an_unscored_frame_without_timestamp);
  tcase_add_loop_test (
      tc, test_keeps_extreme_scores_apart, 0, G_N_ELEMENTS (extreme_scores));
  tcase_add_test (tc, test_passes_shared_frames_on_and_logs_each_at_once);
  tcase_add_loop_test (tc, test_appends_only_on_request, 0, 2);
  tcase_add_test (tc, test_names_the_missing_element);
  tcase_add_test (tc, test_refuses_to_start_without_a_writable_location);
  tcase_add_test (tc, test_reports_a_full_disk);
  return suite;
}

GST_CHECK_MAIN (noveltylog);
