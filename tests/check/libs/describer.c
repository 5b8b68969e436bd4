/* SPDX-License-Identifier: LGPL-2.1-or-later */

#include <gst/check/check.h>
#include <gst/novelty/novelty.h>

static const GstNoveltyCandidate *
candidate_of (GstBuffer *buffer, guint index)
{
  return &g_array_index (gst_buffer_get_novelty_meta (buffer)->candidates,
      GstNoveltyCandidate, index);
}

/* Describes boxes of any size and place on colour bars that are 10 wide. */
static void
check_format (const gchar *format)
{
  static const guint boxes[][4] = { { 23, 5, 5, 9 }, { 0, 0, 1, 1 },
    { 69, 50, 1, 1 }, { 61, 43, G_MAXUINT, 500 }, { 0, 7, 70, 2 },
    { 70, 0, 5, 5 }, { 3, 3, 0, 4 } };
  g_autofree gchar *source =
      g_strdup_printf ("videotestsrc num-buffers=1 pattern=smpte100 ! "
                       "video/x-raw,width=70,height=51,format=%s ! identity",
          format);
  GstHarness *camera = gst_harness_new_parse (source);
  GstHarness *harness =
      gst_harness_new_parse ("hsihistogram regions=candidates");

  gst_harness_play (camera);

  GstBuffer *frame = gst_buffer_make_writable (gst_harness_pull (camera));

  for (guint i = 0; i < G_N_ELEMENTS (boxes); i++)
    gst_buffer_add_video_region_of_interest_meta (
        frame, "box", boxes[i][0], boxes[i][1], boxes[i][2], boxes[i][3]);
  gst_harness_set_src_caps (
      harness, gst_pad_get_current_caps (camera->sinkpad));

  g_autoptr (GstBuffer) described = gst_harness_push_and_pull (harness, frame);
  const guint8 *cyan = candidate_of (described, 0)->thumbnail +
      3 * GST_NOVELTY_THUMBNAIL_SIDE / 2;

  assert_equals_int (
      gst_buffer_get_novelty_meta (described)->descriptors.columns, 5);
  fail_unless (cyan[0] < 40 && cyan[1] > 215 && cyan[2] > 215, "%s", format);
  assert_equals_int (candidate_of (described, 3)->w, 9);
  assert_equals_int (candidate_of (described, 3)->h, 8);
  gst_harness_teardown (harness);
  gst_harness_teardown (camera);
}

GST_START_TEST (test_boxes_are_clipped_and_cropped_in_any_format)
{
  static const gchar *formats[] = { "RGB", "BGRx", "I420", "NV12", "YUY2",
    "Y444", "P010_10LE", "I420,interlace-mode=interleaved" };

  for (guint i = 0; i < G_N_ELEMENTS (formats); i++)
    check_format (formats[i]);
}
GST_END_TEST;

static Suite *
describer_suite (void)
{
  Suite *suite = suite_create ("describer");
  TCase *tc = tcase_create ("general");

  suite_add_tcase (suite, tc);
  tcase_add_test (tc, test_boxes_are_clipped_and_cropped_in_any_format);
  return suite;
}

GST_CHECK_MAIN (describer);
