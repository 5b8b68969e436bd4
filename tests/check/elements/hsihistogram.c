/* SPDX-License-Identifier: LGPL-2.1-or-later */

#include "results.h"
#include "vision/harness.h"
#include "vision/reference.h"

#include <math.h>

#define SALIENT "saliencymap ! hsihistogram regions=salient"

static GstBuffer *
describe (const gchar *pipeline, const Scene *scene)
{
  g_autoptr (GstHarness) harness = gst_harness_new_parse (pipeline);

  return harness_show (harness, scene);
}

static const gfloat *
get_bins (GstBuffer *buffer)
{
  GstNoveltyMeta *meta = gst_buffer_get_novelty_meta (buffer);
  const GstNoveltyDescriptors *descriptors = &meta->descriptors;

  assert_equals_int (meta->salient->len, 10);
  assert_equals_int (descriptors->layout, GST_NOVELTY_LAYOUT_SALIENT);
  fail_unless (descriptors->columns == 10 && descriptors->rows == 1 &&
      descriptors->length == NOVELTY_HUE_BINS);
  assert_equals_int (g_bytes_get_size (descriptors->values),
      sizeof (gfloat[10][NOVELTY_HUE_BINS]));
  return g_bytes_get_data (descriptors->values, NULL);
}

static void
assert_same_bins (GstBuffer *a, GstBuffer *b)
{
  const gfloat *a_bins = get_bins (a), *b_bins = get_bins (b);

  for (gint i = 0; i < 10 * NOVELTY_HUE_BINS; i++)
    assert_equals_float (a_bins[i], b_bins[i]);
}

GST_START_TEST (test_salient_matches_reference)
{
  g_autoptr (Scene) scene = scene_new_clutter (160, 120, __i__);
  g_autoptr (GstBuffer) buffer = describe (SALIENT, scene);
  GArray *regions = gst_buffer_get_novelty_meta (buffer)->salient;
  const gfloat *bins = get_bins (buffer);

  for (guint i = 0; i < regions->len; i++) {
    GstNoveltyRegion *region = &g_array_index (regions, GstNoveltyRegion, i);
    NoveltyPatch patch = { region->x, region->y, region->w, region->h, 0 };
    gdouble expected[NOVELTY_HUE_BINS];

    reference_histogram (expected, scene, &patch);
    for (gint m = 0; m < NOVELTY_HUE_BINS; m++)
      fail_unless (fabs (*bins++ - expected[m]) < 1e-4);
  }
}
GST_END_TEST

GST_START_TEST (test_salient_plain_colours)
{
  /* Hues just either side of cyan wrap round into one bin. */
  static const struct
  {
    guint32 colour;
    gint bin;
  } colours[] = { { 0xff0000, 16 }, { 0x00ff00, 5 }, { 0x0000ff, 27 },
    { 0x00fff8, 0 }, { 0x00f8ff, 0 }, { 0x808080, -1 }, { 0x000000, -1 } };

  for (gsize i = 0; i < G_N_ELEMENTS (colours); i++) {
    g_autoptr (Scene) scene = scene_new (160, 120);

    scene_fill (scene, colours[i].colour);

    g_autoptr (GstBuffer) buffer = describe (SALIENT, scene);
    const gfloat *bins = get_bins (buffer);

    for (gint m = 0; m < NOVELTY_HUE_BINS; m++)
      fail_unless (bins[m] ==
          (colours[i].bin < 0 ? 1.0 / NOVELTY_HUE_BINS : m == colours[i].bin));
  }
}
GST_END_TEST

GST_START_TEST (test_salient_after_scaling)
{
  g_autoptr (Scene) scene = scene_new_clutter (640, 480, 1);
  g_autoptr (GstBuffer) direct = describe (SALIENT, scene);
  g_autoptr (GstBuffer) scaled =
      describe ("saliencymap ! queue ! videoscale ! videoconvert ! "
                "video/x-raw,format=I420,width=100,height=75 ! "
                "hsihistogram regions=salient",
          scene);
  GArray *regions = gst_buffer_get_novelty_meta (scaled)->salient;

  assert_same_bins (direct, scaled);
  assert_equals_int (g_array_index (regions, GstNoveltyRegion, 0).w, 20);
}
GST_END_TEST

GST_START_TEST (test_salient_frame_from_before_the_request)
{
  g_autoptr (Scene) scene = scene_new_clutter (320, 240, 2);
  g_autoptr (GstBuffer) direct = describe (SALIENT, scene);
  g_autoptr (GstHarness) harness =
      gst_harness_new_parse ("hsihistogram regions=salient");

  gst_buffer_unref (
      harness_make_frame (harness, scene, GST_VIDEO_FORMAT_RGB, 320, 240));

  g_autoptr (GstBuffer) late =
      gst_harness_push_and_pull (harness, describe ("saliencymap", scene));

  assert_same_bins (direct, late);
}
GST_END_TEST

GST_START_TEST (test_salient_signature_names_the_width)
{
  g_autoptr (Scene) scene = scene_new (160, 120);
  g_autoptr (GstBuffer) buffer =
      describe ("saliencymap width=200 ! hsihistogram regions=salient", scene);

  fail_unless (gst_buffer_get_novelty_meta (buffer)->descriptors.signature ==
      g_intern_string (
          "hsihistogram regions=salient bins=32 patch=32 width=200"));
}
GST_END_TEST

GST_START_TEST (test_grid_asks_for_no_saliency)
{
  g_autoptr (Scene) scene = scene_new_clutter (160, 120, 3);
  g_autoptr (GstBuffer) buffer = describe ("saliencymap ! hsihistogram", scene);

  assert_equals_int (gst_buffer_get_novelty_meta (buffer)->salient->len, 0);
}
GST_END_TEST

GST_START_TEST (test_missing_saliencymap_is_named)
{
  g_autoptr (Scene) scene = scene_new (160, 120);
  g_autoptr (GstHarness) harness = gst_harness_new ("hsihistogram");
  GstBuffer *frame =
      harness_make_frame (harness, scene, GST_VIDEO_FORMAT_NV12, 160, 120);

  with_bus (harness->element);
  assert_equals_int (gst_harness_push (harness, frame), GST_FLOW_ERROR);
  assert_posted_error (harness->element, GST_STREAM_ERROR,
      GST_STREAM_ERROR_FAILED, "saliencymap");
}
GST_END_TEST

static Suite *
hsihistogram_suite (void)
{
  Suite *suite = suite_create ("hsihistogram");
  TCase *tcase = tcase_create ("general");

  suite_add_tcase (suite, tcase);
  tcase_add_loop_test (tcase, test_salient_matches_reference, 0, 10);
  tcase_add_test (tcase, test_salient_plain_colours);
  tcase_add_test (tcase, test_salient_after_scaling);
  tcase_add_test (tcase, test_salient_frame_from_before_the_request);
  tcase_add_test (tcase, test_salient_signature_names_the_width);
  tcase_add_test (tcase, test_grid_asks_for_no_saliency);
  tcase_add_test (tcase, test_missing_saliencymap_is_named);
  return suite;
}

GST_CHECK_MAIN (hsihistogram)
