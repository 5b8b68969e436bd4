/* SPDX-License-Identifier: LGPL-2.1-or-later */

/* cnnembed with the networks of tiny_networks.py, which see only colour. */

#include "vision/harness.h"

#include <gst/novelty/gstnoveltydescriber.h>

static gchar *
with_path (const gchar *chain, const gchar *network)
{
  return g_strdup_printf ("%s network=\"%s/gst-novelty/networks/%s.onnx\"",
      chain, g_get_user_cache_dir (), network);
}

static GstBuffer *
show_as (const gchar *chain, const Scene *scene, GstVideoFormat format)
{
  g_autoptr (GstHarness) harness = gst_harness_new_parse (chain);
  GstBuffer *frame = harness_make_frame (harness, scene, format, 322, 242);
  const GstMemory *memory = gst_buffer_peek_memory (frame, 0);

  assert_equals_int (gst_harness_push (harness, frame), GST_FLOW_OK);
  frame = gst_harness_pull (harness);
  fail_unless (gst_buffer_peek_memory (frame, 0) == memory);
  return frame;
}

static GstBuffer *
show (const gchar *chain)
{
  g_autoptr (Scene) scene = scene_new_clutter (160, 120, 1);

  return show_as (chain, scene, GST_VIDEO_FORMAT_I420);
}

static const GstNoveltyDescriptors *
described (GstBuffer *buffer)
{
  return &gst_buffer_get_novelty_meta (buffer)->descriptors;
}

static gdouble
cell_distance (GstBuffer *a, guint a_cell, GstBuffer *b, guint b_cell)
{
  const guint8 *first = g_bytes_get_data (described (a)->values, NULL),
               *second = g_bytes_get_data (described (b)->values, NULL);
  gsize cells = (gsize) described (a)->columns * described (a)->rows;
  gdouble sum = 0;

  for (gsize c = 0; c < described (a)->length; c++)
    sum += abs (first[c * cells + a_cell] - second[c * cells + b_cell]);
  return sum / described (a)->length;
}

static Scene *
scene_with_spot (void)
{
  Scene *scene = scene_new (160, 120);

  scene_fill (scene, 0x20c040);
  scene_draw (scene, 124, 36, 16, 0, 16, 0xe02020);
  return scene;
}

/* Cells of that scene: in the spot, and where each flip would put it. */
enum
{
  SPOT = 4 * 20 + 15,
  LEFT = 4 * 20 + 4,
  BELOW = 10 * 20 + 15,
};

GST_START_TEST (test_cells_show_their_part_of_any_format)
{
  g_autoptr (Scene) scene = scene_with_spot ();
  g_autoptr (GArray) formats = scene_formats ();
  const gchar *chain = "saliencymap ! cnnembed";
  g_autoptr (GstBuffer) rgb = show_as (chain, scene, GST_VIDEO_FORMAT_RGB);

  fail_unless (cell_distance (rgb, SPOT, rgb, LEFT) > 5);
  fail_unless (cell_distance (rgb, BELOW, rgb, LEFT) < 1);
  for (guint i = 0; i < formats->len; i++) {
    GstVideoFormat format = g_array_index (formats, GstVideoFormat, i);
    g_autoptr (GstBuffer) other = show_as (chain, scene, format);

    fail_unless (format == GST_VIDEO_FORMAT_GRAY8 ||
            cell_distance (rgb, SPOT, other, SPOT) < 1,
        "%s", gst_video_format_to_string (format));
  }
}
GST_END_TEST;

GST_START_TEST (test_other_input_sizes_keep_the_grid)
{
  g_autoptr (Scene) scene = scene_with_spot ();
  g_autofree gchar *fixed = with_path ("saliencymap ! cnnembed", "fixed");
  const gchar *chains[] = { fixed, "saliencymap ! cnnembed size=80",
    "saliencymap ! cnnembed size=400" };
  g_autoptr (GstBuffer) out =
      show_as (chains[__i__], scene, GST_VIDEO_FORMAT_RGB);

  assert_equals_int (described (out)->columns, 20);
  assert_equals_int (described (out)->rows, 15);
  fail_unless (cell_distance (out, SPOT, out, LEFT) >
      2 * cell_distance (out, BELOW, out, LEFT) + 1);
}
GST_END_TEST;

GST_START_TEST (test_planes_follow_those_of_hsihistogram)
{
  g_autoptr (GstBuffer) hsi = show ("saliencymap ! hsihistogram");
  g_autoptr (GstBuffer) alone = show ("saliencymap ! cnnembed");
  g_autoptr (GstBuffer) both = show ("saliencymap ! hsihistogram ! cnnembed");
  const GstNoveltyDescriptors *a = described (hsi), *b = described (alone),
                              *all = described (both);
  gsize split = g_bytes_get_size (a->values);
  g_autoptr (GBytes) head = g_bytes_new_from_bytes (all->values, 0, split);
  g_autoptr (GBytes) tail = g_bytes_new_from_bytes (
      all->values, split, g_bytes_get_size (all->values) - split);

  assert_equals_int (all->length, a->length + b->length);
  fail_unless (g_bytes_equal (head, a->values));
  fail_unless (g_bytes_equal (tail, b->values));
  fail_unless (g_bytes_equal (all->objectness, a->objectness));
  fail_unless (g_str_has_prefix (all->signature, a->signature));
  fail_unless (g_str_has_suffix (all->signature, b->signature));
}
GST_END_TEST;

GST_START_TEST (test_tokens_and_threads_change_no_value)
{
  g_autoptr (GstBuffer) planes = show ("saliencymap ! cnnembed");
  g_autoptr (GstBuffer) tokens =
      show ("saliencymap ! cnnembed output=tokens threads=2");

  fail_unless (
      g_bytes_equal (described (planes)->values, described (tokens)->values));
}
GST_END_TEST;

GST_START_TEST (test_signature_goes_by_content)
{
  const gchar *chain = "saliencymap ! cnnembed";
  g_autofree gchar *copy_chain = with_path (chain, "dinov2-small"),
                   *other_chain = with_path (chain, "other");
  g_autoptr (GstBuffer) usual = show (chain);
  g_autoptr (GstBuffer) copy = show (copy_chain);
  g_autoptr (GstBuffer) other = show (other_chain);

  fail_unless (described (usual)->signature == described (copy)->signature);
  fail_if (described (usual)->signature == described (other)->signature);
}
GST_END_TEST;

GST_START_TEST (test_each_candidate_is_described_by_its_own_pixels)
{
  g_autoptr (Scene) scene = scene_with_spot ();
  g_autoptr (GstHarness) harness =
      gst_harness_new_parse ("cnnembed regions=candidates output=colour");
  GstBuffer *frame =
      harness_make_frame (harness, scene, GST_VIDEO_FORMAT_NV12, 160, 120);

  gst_buffer_add_video_region_of_interest_meta (frame, "red", 120, 32, 8, 8);
  gst_buffer_add_video_region_of_interest_meta (frame, "green", 159, 119, 9, 9);

  g_autoptr (GstBuffer) out = gst_harness_push_and_pull (harness, frame);
  const GArray *boxes = gst_buffer_get_novelty_meta (out)->candidates;
  const gfloat *values = g_bytes_get_data (described (out)->values, NULL);

  assert_equals_int (described (out)->columns, 2);
  assert_equals_int (described (out)->length, 3);
  for (gsize i = 0; i < 2; i++)
    assert_equals_int (values[3 * i] > values[3 * i + 1],
        g_array_index (boxes, GstNoveltyCandidate, i).x == 120);
}
GST_END_TEST;

/* Holds a frame in cnnembed, as a slow network would. */
static GstPadProbeReturn
hold (GstPad *pad, GstPadProbeInfo *info, gpointer queues)
{
  g_async_queue_push (((GAsyncQueue **) queues)[0], pad);
  g_async_queue_pop (((GAsyncQueue **) queues)[1]);
  return GST_PAD_PROBE_REMOVE;
}

GST_START_TEST (test_a_leaky_queue_keeps_it_current)
{
  g_autoptr (Scene) scene = scene_with_spot ();
  g_autoptr (GstHarness) harness = gst_harness_new_parse (
      "queue leaky=downstream max-size-buffers=1 ! saliencymap ! cnnembed");
  g_autoptr (GstElement) embed = gst_harness_find_element (harness, "cnnembed");
  g_autoptr (GstBuffer) frame =
      harness_make_frame (harness, scene, GST_VIDEO_FORMAT_I420, 160, 120);
  g_autoptr (GAsyncQueue) held = g_async_queue_new (),
                          released = g_async_queue_new ();
  GAsyncQueue *queues[] = { held, released };

  gst_pad_add_probe (
      embed->srcpads->data, GST_PAD_PROBE_TYPE_BUFFER, hold, queues, NULL);
  for (guint n = 0; n <= 50; n++) {
    GST_BUFFER_PTS (frame) = n;
    assert_equals_int (
        gst_harness_push (harness, gst_buffer_copy (frame)), GST_FLOW_OK);
    if (n == 0)
      g_async_queue_pop (held);
  }
  g_async_queue_push (released, frame);

  for (guint pts = 0; pts <= 50; pts += 50) {
    g_autoptr (GstBuffer) out = gst_harness_pull (harness);

    assert_equals_uint64 (GST_BUFFER_PTS (out), pts);
    fail_unless (described (out)->values);
  }
}
GST_END_TEST;

static const struct
{
  const gchar *before, *properties, *file, *says;
} faults[] = {
  { "saliencymap !", "network=vgg16", NULL, "gst-novelty network get vgg16" },
  { "saliencymap !", "network=vgg61", NULL, "neither a file nor" },
  { "saliencymap !", "", "junk", "junk.onnx" },
  { "saliencymap !", "", "batch", "1 x 3 x height x width" },
  { "saliencymap !", "output=nothing", NULL, "nothing" },
  { "saliencymap !", "output=colour", NULL, "a map of features" },
  { "saliencymap !", "output=infinite", NULL, "not a finite number" },
  { "saliencymap !", "output=integers", NULL, "32-bit floats" },
  { "saliencymap !", "output=flat", NULL, "output must be" },
  { "", "regions=candidates output=flat", NULL, "output must be" },
  { "", "", NULL, "needs a saliencymap" },
};

GST_START_TEST (test_faults_are_named)
{
  g_autofree gchar *network =
      faults[__i__].file ? with_path ("", faults[__i__].file) : g_strdup ("");
  g_autofree gchar *line = g_strdup_printf (
      "videotestsrc num-buffers=1 ! %s cnnembed %s %s ! fakesink",
      faults[__i__].before, faults[__i__].properties, network);
  g_autoptr (GstElement) pipeline = gst_parse_launch (line, NULL);
  g_autoptr (GError) error = NULL;

  gst_element_set_state (pipeline, GST_STATE_PLAYING);

  g_autoptr (GstMessage) message =
      gst_bus_timed_pop_filtered (GST_ELEMENT_BUS (pipeline),
          GST_CLOCK_TIME_NONE, GST_MESSAGE_ERROR | GST_MESSAGE_EOS);

  gst_message_parse_error (message, &error, NULL);
  fail_unless (
      strstr (error->message, faults[__i__].says), "%s", error->message);
  gst_element_set_state (pipeline, GST_STATE_NULL);
}
GST_END_TEST;

static Suite *
cnnembed_suite (void)
{
  Suite *suite = suite_create ("cnnembed");
  TCase *tc = tcase_create ("general");

  suite_add_tcase (suite, tc);
  tcase_add_test (tc, test_cells_show_their_part_of_any_format);
  tcase_add_loop_test (tc, test_other_input_sizes_keep_the_grid, 0, 3);
  tcase_add_test (tc, test_planes_follow_those_of_hsihistogram);
  tcase_add_test (tc, test_tokens_and_threads_change_no_value);
  tcase_add_test (tc, test_signature_goes_by_content);
  tcase_add_test (tc, test_each_candidate_is_described_by_its_own_pixels);
  tcase_add_test (tc, test_a_leaky_queue_keeps_it_current);
  tcase_add_loop_test (tc, test_faults_are_named, 0, G_N_ELEMENTS (faults));
  return suite;
}

GST_CHECK_MAIN (cnnembed);
