/* SPDX-License-Identifier: LGPL-2.1-or-later */

/* novelty-overlay with every format, size, stride and kind of memory. */

#include "overlay-harness.h"

#define EVERYTHING "heat-map=novelty show-candidates=true show-salient=true"

static const gchar *formats[] = { "YUY2", "UYVY", "NV12", "NV21", "I420",
  "YV12", "Y42B", "Y444", "GRAY8", "RGB", "BGR", "RGBx", "BGRx", "xRGB", "xBGR",
  "RGBA", "BGRA", "ARGB", "ABGR" };

static GstBuffer *
new_busy_frame (const Overlay *overlay, GstNoveltyState state)
{
  GstBuffer *frame = overlay_new_boxed_frame (overlay, 0.83, 7);
  GstNoveltyMeta *meta = gst_buffer_get_novelty_meta (frame);
  gint right = overlay->info.width - 1, bottom = overlay->info.height - 1;

  meta->state = state;
  meta->score = meta->familiarity = 0.83;
  add_region (meta->regions,
      (GstNoveltyRegion){ right, bottom, 1, 1, 1, TRUE, G_MAXUINT });
  add_region (
      meta->regions, (GstNoveltyRegion){ -9, -9, 30, 30, 0.6, TRUE, 8 });
  add_region (
      meta->regions, (GstNoveltyRegion){ .x = right - 5, .w = 30, .h = 30 });
  add_region (
      meta->salient, (GstNoveltyRegion){ .y = bottom - 5, .w = 30, .h = 30 });
  set_hot_cell (&meta->novelty_map, 3, 1);
  return frame;
}

static Picture *
draw_busy_frame (const gchar *format)
{
  g_autoptr (Overlay) overlay = overlay_new (EVERYTHING, format, 320, 240);

  return overlay_draw (
      overlay, new_busy_frame (overlay, GST_NOVELTY_STATE_LEARNING));
}

static gint
luma_of (const guint8 *pixel)
{
  return (299 * pixel[0] + 587 * pixel[1] + 114 * pixel[2]) / 1000;
}

GST_START_TEST (test_every_format_shows_the_same_picture)
{
  const GstVideoFormatInfo *format =
      gst_video_format_get_info (gst_video_format_from_string (formats[__i__]));
  g_autoptr (Picture) expected = draw_busy_frame ("RGB");
  g_autoptr (Picture) picture = draw_busy_frame (formats[__i__]);
  gint pixels = picture->width * picture->height;
  gint wrong_luma = 0, wrong_colour = 0;

  for (gint i = 0; i < pixels; i++) {
    const guint8 *a = expected->pixels[i], *b = picture->pixels[i];

    wrong_luma += ABS (luma_of (a) - luma_of (b)) > 40;
    wrong_colour += ABS (a[0] - b[0]) + ABS (a[1] - b[1]) + ABS (a[2] - b[2]) >
        (GST_VIDEO_FORMAT_INFO_IS_RGB (format) ? 0 : 24);
  }

  /* In YUV, text keeps its ground's hue, and thin lines widen to a whole
   * chroma sample. */
  fail_unless (wrong_luma < pixels / 80, "%s: %d", format->name, wrong_luma);
  if (GST_VIDEO_FORMAT_INFO_IS_YUV (format))
    fail_unless (
        wrong_colour < pixels / 20, "%s: %d", format->name, wrong_colour);
  if (GST_VIDEO_FORMAT_INFO_IS_RGB (format))
    fail_unless_equals_int (wrong_colour, 0);
}
GST_END_TEST;

GST_START_TEST (test_boxes_are_opaque_on_translucent_video)
{
  g_autoptr (Overlay) overlay = overlay_new (ONLY_BOXES, "ARGB", 160, 120);
  g_autoptr (Picture) picture =
      overlay_draw (overlay, overlay_new_boxed_frame (overlay, 1, 1));

  fail_unless_equals_int (picture_at (picture, 40, 60)[3], 255);
  fail_unless_equals_int (picture_at (picture, 80, 60)[3], BACKGROUND);
}
GST_END_TEST;

static const gchar *colorimetries[] = { "bt601", "bt709", "bt2020", "1:4:0:0" };

GST_START_TEST (test_colours_follow_the_colorimetry)
{
  static const guint8 red[] = { 236, 32, 56 };
  GstVideoInfo info;

  gst_video_info_set_format (&info, GST_VIDEO_FORMAT_Y444, 160, 120);
  gst_video_colorimetry_from_string (&info.colorimetry, colorimetries[__i__]);

  g_autoptr (Overlay) overlay = overlay_new_for_info (ONLY_BOXES, &info);
  g_autoptr (Picture) picture =
      overlay_draw (overlay, overlay_new_boxed_frame (overlay, 1, 1));

  for (guint c = 0; c < G_N_ELEMENTS (red); c++)
    fail_unless (ABS (picture_at (picture, 40, 60)[c] - red[c]) <= 4,
        "%s: %d for %d", colorimetries[__i__], picture_at (picture, 40, 60)[c],
        red[c]);
}
GST_END_TEST;

/* Overwrites the frame's own bytes with the background, leaving the padding. */
static void
erase_picture (GstVideoInfo *info, GstBuffer *buffer)
{
  for (guint c = 0; c < GST_VIDEO_INFO_N_COMPONENTS (info); c++) {
    guint plane = GST_VIDEO_INFO_COMP_PLANE (info, c);
    gint bytes = GST_VIDEO_INFO_COMP_WIDTH (info, c) *
        GST_VIDEO_INFO_COMP_PSTRIDE (info, c);

    for (gint y = 0; y < GST_VIDEO_INFO_COMP_HEIGHT (info, c); y++)
      gst_buffer_memset (buffer,
          info->offset[plane] + (gsize) y * info->stride[plane], BACKGROUND,
          bytes);
  }
}

static gboolean
is_blank (GstBuffer *buffer)
{
  gsize size = gst_buffer_get_size (buffer);
  g_autofree guint8 *blank = memset (g_malloc (size), BACKGROUND, size);

  return gst_buffer_memcmp (buffer, 0, blank, size) == 0;
}

static void
assert_draws_within_the_frame (const gchar *format, gint width, gint height)
{
  GstVideoAlignment padding = { 2, 2, 4, 12, { 0 } };
  GstVideoInfo info;

  gst_video_info_set_format (
      &info, gst_video_format_from_string (format), width, height);
  gst_video_info_align (&info, &padding);

  g_autoptr (Overlay) overlay = overlay_new_for_info (EVERYTHING, &info);

  for (gint state = 0; state <= GST_NOVELTY_STATE_DARK; state++) {
    g_autoptr (GstBuffer) drawn = gst_harness_push_and_pull (
        overlay->harness, new_busy_frame (overlay, state));

    fail_if (is_blank (drawn), "%s %dx%d", format, width, height);
    erase_picture (&info, drawn);
    fail_unless (is_blank (drawn), "%s %dx%d", format, width, height);
  }
}

GST_START_TEST (test_odd_sizes_leave_the_padding_alone)
{
  static const gint sizes[][2] = { { 1, 1 }, { 2, 2 }, { 3, 5 }, { 1, 300 },
    { 7680, 1 }, { 161, 121 } };

  for (guint i = 0; i < G_N_ELEMENTS (sizes); i++)
    assert_draws_within_the_frame (formats[__i__], sizes[i][0], sizes[i][1]);
}
GST_END_TEST;

GST_START_TEST (test_8k) { assert_draws_within_the_frame ("NV12", 7680, 4320); }
GST_END_TEST;

GST_START_TEST (test_follows_a_change_of_caps)
{
  g_autoptr (Overlay) overlay = overlay_new (ONLY_BOXES, "GRAY8", 16, 16);

  picture_free (
      overlay_draw (overlay, overlay_new_boxed_frame (overlay, 1, 1)));
  gst_video_info_set_format (&overlay->info, GST_VIDEO_FORMAT_BGR, 640, 480);
  gst_harness_set_src_caps (
      overlay->harness, gst_video_info_to_caps (&overlay->info));

  g_autoptr (Picture) picture =
      overlay_draw (overlay, overlay_new_boxed_frame (overlay, 1, 1));

  fail_unless (is_red (picture_at (picture, 479, 240)));
}
GST_END_TEST;

GST_START_TEST (test_refuses_other_formats)
{
  g_autoptr (Overlay) overlay = overlay_new ("", "P010_10LE", 16, 16);

  fail_unless_equals_int (gst_harness_push (overlay->harness,
                              overlay_new_boxed_frame (overlay, 1, 1)),
      GST_FLOW_NOT_NEGOTIATED);
}
GST_END_TEST;

/* A tee shares the buffer; a decoder that keeps a reference, its memory. */
static GstBuffer *(*const ways_to_share[]) (GstBuffer *) = { gst_buffer_ref,
  (GstBuffer * (*) (GstBuffer *) ) gst_buffer_copy };

GST_START_TEST (test_leaves_shared_pixels_alone)
{
  g_autoptr (Overlay) overlay = overlay_new ("", "I420", 160, 120);
  g_autoptr (GstBuffer) kept = overlay_new_boxed_frame (overlay, 1, 1);
  g_autoptr (Picture) picture =
      overlay_draw (overlay, ways_to_share[__i__](kept));

  fail_unless (is_red (picture_at (picture, 40, 60)));
  fail_unless (is_blank (kept));
}
GST_END_TEST;

GST_START_TEST (test_draws_in_place_otherwise)
{
  g_autoptr (Overlay) overlay = overlay_new ("", "I420", 160, 120);
  GstBuffer *frame = overlay_new_boxed_frame (overlay, 1, 1);
  const GstMemory *memory = gst_buffer_peek_memory (frame, 0);
  g_autoptr (GstBuffer) drawn =
      gst_harness_push_and_pull (overlay->harness, frame);

  fail_unless (gst_buffer_peek_memory (drawn, 0) == memory);
  fail_if (is_blank (drawn));
}
GST_END_TEST;

static Suite *
overlay_formats_suite (void)
{
  Suite *suite = suite_create ("overlay-formats");
  TCase *tc = tcase_create ("general");

  suite_add_tcase (suite, tc);
  tcase_add_loop_test (
      tc, test_every_format_shows_the_same_picture, 0, G_N_ELEMENTS (formats));
  tcase_add_test (tc, test_boxes_are_opaque_on_translucent_video);
  tcase_add_loop_test (
      tc, test_colours_follow_the_colorimetry, 0, G_N_ELEMENTS (colorimetries));
  tcase_add_loop_test (
      tc, test_odd_sizes_leave_the_padding_alone, 0, G_N_ELEMENTS (formats));
  tcase_add_test (tc, test_8k);
  tcase_add_test (tc, test_follows_a_change_of_caps);
  tcase_add_test (tc, test_refuses_other_formats);
  tcase_add_loop_test (
      tc, test_leaves_shared_pixels_alone, 0, G_N_ELEMENTS (ways_to_share));
  tcase_add_test (tc, test_draws_in_place_otherwise);
  return suite;
}

GST_CHECK_MAIN (overlay_formats);
