/* SPDX-License-Identifier: LGPL-2.1-or-later */

#include "reference.h"
#include "scenes.h"
#include "vision/shrink.h"

#include <gst/check/check.h>
#include <math.h>

#define WIDTH 160

static GstVideoInfo
make_info (GstVideoFormat format, gint width, gint height)
{
  GstVideoInfo info;

  fail_unless (gst_video_info_set_format (&info, format, width, height));
  return info;
}

static GstBuffer *
make_noise (gsize size, guint32 seed)
{
  g_autoptr (GRand) rand = g_rand_new_with_seed (seed);
  guint8 *bytes = g_malloc (size);

  for (gsize i = 0; i < size; i++)
    bytes[i] = g_rand_int (rand);
  return gst_buffer_new_wrapped (bytes, size);
}

/* Shrinks @buffer, which it consumes, and holds the result to the reference. */
static Scene *
shrink (GstBuffer *buffer, const GstVideoInfo *info, gdouble tolerance)
{
  g_autoptr (NoveltyShrink) shrinker = novelty_shrink_new (info, WIDTH);
  Scene *picture = scene_new (WIDTH, novelty_shrink_height (info, WIDTH));
  GstVideoFrame frame;
  Map *expected[3];
  gdouble worst = 0;

  fail_unless (gst_video_frame_map (&frame, info, buffer, GST_MAP_READ));
  novelty_shrink_run (shrinker, &frame, picture);
  reference_shrink (expected, &frame, picture->width, picture->height);
  gst_video_frame_unmap (&frame);
  gst_buffer_unref (buffer);

  for (gint c = 0; c < 3; c++) {
    for (gint i = 0; i < picture->width * picture->height; i++)
      worst = fmax (worst, fabs (picture->rgb[c][i] - expected[c]->values[i]));
    g_free (expected[c]);
  }
  fail_unless (worst <= tolerance, "%s %dx%d is off by %g",
      GST_VIDEO_INFO_NAME (info), info->width, info->height, worst);
  return picture;
}

static Scene *
shrink_scene (const Scene *scene, const GstVideoInfo *info)
{
  return shrink (scene_to_frame (scene, info), info, 2.5);
}

static gdouble
mean_difference (const Scene *a, const Scene *b)
{
  gdouble sum = 0;

  fail_unless (a->width == b->width && a->height == b->height);
  for (gint c = 0; c < 3; c++)
    for (gint i = 0; i < a->width * a->height; i++)
      sum += ABS (a->rgb[c][i] - b->rgb[c][i]);
  return sum / (3 * a->width * a->height);
}

GST_START_TEST (test_height_follows_display_shape)
{
  static const struct
  {
    gint width, height, par_n, par_d, expected;
  } shapes[] = {
    { 1920, 1080, 1, 1, 88 },
    { 320, 180, 1, 1, 88 },
    { 640, 480, 1, 1, 120 },
    { 720, 576, 64, 45, 88 },
    { 1080, 1920, 1, 1, 288 },
    { 1, 1, 1, 1, 160 },
    { 8192, 1, 1, 1, 16 },
    { 1, 8192, 1, 1, 320 },
    { 640, 480, 1, G_MAXINT, 320 },
    { 8192, 8192, G_MAXINT, 1, 32 },
  };

  for (gsize i = 0; i < G_N_ELEMENTS (shapes); i++) {
    GstVideoInfo info =
        make_info (GST_VIDEO_FORMAT_GRAY8, shapes[i].width, shapes[i].height);

    info.par_n = shapes[i].par_n;
    info.par_d = shapes[i].par_d;
    assert_equals_int (
        novelty_shrink_height (&info, WIDTH), shapes[i].expected);
  }
}
GST_END_TEST

GST_START_TEST (test_rgb_at_same_size_is_exact)
{
  g_autoptr (Scene) scene = scene_new_clutter (WIDTH, 120, 1);
  GstVideoInfo info = make_info (GST_VIDEO_FORMAT_BGR, WIDTH, 120);
  g_autoptr (Scene) picture = shrink_scene (scene, &info);

  assert_equals_float (mean_difference (picture, scene), 0);
}
GST_END_TEST

GST_START_TEST (test_formats_sizes_and_colorimetries_agree)
{
  static const gchar *colorimetries[] = { "bt601", "bt709", "1:4:0:0",
    "2:6:0:0" };
  g_autoptr (GArray) formats = scene_formats ();
  g_autoptr (Scene) scene = scene_new_clutter (320, 180, 2);
  GstVideoInfo info = make_info (GST_VIDEO_FORMAT_RGB, 320, 180);
  g_autoptr (Scene) expected = shrink_scene (scene, &info);

  assert_equals_int (formats->len, 19);
  for (guint i = 0; i < formats->len; i++) {
    for (gint j = 0; j < (gint) G_N_ELEMENTS (colorimetries); j++) {
      gint times = j == 1 ? 6 : 2;

      info = make_info (
          g_array_index (formats, GstVideoFormat, i), 320 * times, 180 * times);
      if (GST_VIDEO_INFO_IS_YUV (&info))
        gst_video_colorimetry_from_string (&info.colorimetry, colorimetries[j]);
      else if (j > 0 || GST_VIDEO_INFO_IS_GRAY (&info))
        continue;

      g_autoptr (Scene) picture = shrink_scene (scene, &info);
      gdouble difference = mean_difference (picture, expected);

      fail_unless (difference < 1.5, "%s %s differs by %g",
          GST_VIDEO_INFO_NAME (&info), colorimetries[j], difference);
    }
  }
}
GST_END_TEST

GST_START_TEST (test_odd_sizes_with_junk_padding)
{
  static const gint sizes[][2] = { { 1, 1 }, { 2, 3 }, { 161, 121 },
    { 99, 333 }, { 641, 359 }, { 4099, 3 }, { 3, 4099 } };
  g_autoptr (GArray) formats = scene_formats ();

  for (guint i = 0; i < formats->len; i++) {
    for (gsize j = 0; j < G_N_ELEMENTS (sizes); j++) {
      GstVideoInfo info = make_info (
          g_array_index (formats, GstVideoFormat, i), sizes[j][0], sizes[j][1]);
      gsize offsets[GST_VIDEO_MAX_PLANES] = { 0 }, size = 0;
      gint strides[GST_VIDEO_MAX_PLANES] = { 0 };

      for (gint p = 0; p < (gint) GST_VIDEO_INFO_N_PLANES (&info); p++) {
        strides[p] = info.stride[p] + 7 + 6 * p;
        offsets[p] = size + 5;
        size = offsets[p] + (gsize) strides[p] * info.height;
      }

      GstBuffer *buffer = make_noise (size, i);

      gst_buffer_add_video_meta_full (buffer, 0, GST_VIDEO_INFO_FORMAT (&info),
          info.width, info.height, GST_VIDEO_INFO_N_PLANES (&info), offsets,
          strides);
      g_free (shrink (buffer, &info, 4));
    }
  }
}
GST_END_TEST

/* Skipping pixels would leave the noise as strong as it was. */
GST_START_TEST (test_noise_at_8k_averages_out)
{
  GstVideoInfo info = make_info (GST_VIDEO_FORMAT_GRAY8, 7680, 4320);
  g_autoptr (Scene) picture = shrink (make_noise (info.size, 3), &info, 1);
  g_autoptr (Scene) grey = scene_new (picture->width, picture->height);

  scene_fill (grey, 0x808080);
  fail_unless (mean_difference (picture, grey) < 2);
}
GST_END_TEST

static Suite *
shrink_suite (void)
{
  Suite *suite = suite_create ("shrink");
  TCase *tcase = tcase_create ("general");

  suite_add_tcase (suite, tcase);
  tcase_add_test (tcase, test_height_follows_display_shape);
  tcase_add_test (tcase, test_rgb_at_same_size_is_exact);
  tcase_add_test (tcase, test_formats_sizes_and_colorimetries_agree);
  tcase_add_test (tcase, test_odd_sizes_with_junk_padding);
  tcase_add_test (tcase, test_noise_at_8k_averages_out);
  return suite;
}

GST_CHECK_MAIN (shrink)
