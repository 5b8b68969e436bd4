/* SPDX-License-Identifier: LGPL-2.1-or-later */

#include <gst/video/video.h>

#include "results.h"

static const GstNoveltyRegion box = { 40, 30, 20, 10, 0.75, TRUE, 7 };

static GstBuffer *
new_frame (void)
{
  GstBuffer *buffer = gst_buffer_new ();
  GstNoveltyMeta *meta = add_results (buffer, GST_NOVELTY_STATE_INSPECTING);

  meta->score = 0.75;
  meta->habituation = 0.25;
  meta->familiarity = 0.5;
  add_region (meta->regions, box);
  add_region (
      meta->salient, (GstNoveltyRegion){ .x = 159, .y = 119, .w = 1, .h = 1 });
  meta->saliency_map = (GstNoveltyMap){ 2, 1, g_bytes_new ("ab", 2) };
  meta->novelty_map = (GstNoveltyMap){ 1, 3, g_bytes_new ("cde", 3) };
  meta->descriptors = (GstNoveltyDescriptors){
    .signature = g_intern_static_string ("test"),
    .values = g_bytes_new ("fghi", 4),
    .objectness = g_bytes_new ("jk", 2),
  };
  return buffer;
}

static void
assert_first_region (const GArray *regions, gint x, gint y, gint w, gint h)
{
  fail_unless_equals_int (regions->len, 1);

  const GstNoveltyRegion *region =
      &g_array_index (regions, GstNoveltyRegion, 0);

  fail_unless (
      region->x == x && region->y == y && region->w == w && region->h == h,
      "%dx%d at %d,%d", region->w, region->h, region->x, region->y);
}

GST_START_TEST (test_adding_replaces_the_old_meta)
{
  g_autoptr (GstBuffer) buffer = new_frame ();
  const GstNoveltyMeta *meta = gst_buffer_add_novelty_meta (buffer);

  fail_unless_equals_int (
      gst_buffer_get_n_meta (buffer, GST_NOVELTY_META_API_TYPE), 1);
  fail_unless (gst_buffer_get_novelty_meta (buffer) == meta);
  fail_unless_equals_int (meta->state, GST_NOVELTY_STATE_UNSCORED);
  fail_unless_equals_int (meta->regions->len, 0);
  fail_if (meta->novelty_map.values);
}
GST_END_TEST;

GST_START_TEST (test_a_copy_is_whole_and_independent)
{
  GstBuffer *buffer = new_frame ();
  g_autoptr (GstBuffer) copy = gst_buffer_copy (buffer);
  const GstNoveltyMeta *meta = gst_buffer_get_novelty_meta (copy);

  g_array_set_size (gst_buffer_get_novelty_meta (buffer)->regions, 0);
  gst_buffer_unref (buffer);

  fail_unless_equals_int (meta->state, GST_NOVELTY_STATE_INSPECTING);
  fail_unless_equals_float (meta->score, 0.75);
  fail_unless_equals_float (meta->habituation, 0.25);
  fail_unless_equals_float (meta->familiarity, 0.5);
  assert_first_region (meta->regions, box.x, box.y, box.w, box.h);
  assert_first_region (meta->salient, 159, 119, 1, 1);
  fail_unless_equals_int (meta->saliency_map.width, 2);
  fail_unless_equals_int (g_bytes_get_size (meta->saliency_map.values), 2);
  fail_unless_equals_int (meta->novelty_map.height, 3);
  fail_unless_equals_int (g_bytes_get_size (meta->novelty_map.values), 3);
  fail_unless_equals_string (meta->descriptors.signature, "test");
  fail_unless_equals_int (g_bytes_get_size (meta->descriptors.values), 4);
  fail_unless_equals_int (g_bytes_get_size (meta->descriptors.objectness), 2);
}
GST_END_TEST;

static GstBuffer *
scale_from_160x120 (gint width, gint height)
{
  g_autoptr (GstBuffer) buffer = new_frame ();
  GstMeta *meta = &gst_buffer_get_novelty_meta (buffer)->meta;
  GstBuffer *scaled = gst_buffer_new ();
  GstVideoInfo from, to;

  gst_video_info_set_format (&from, GST_VIDEO_FORMAT_RGB, 160, 120);
  gst_video_info_set_format (&to, GST_VIDEO_FORMAT_RGB, width, height);
  fail_unless (meta->info->transform_func (scaled, meta, buffer,
      gst_video_meta_transform_scale_get_quark (),
      &(GstVideoMetaTransform){ &from, &to }));
  return scaled;
}

GST_START_TEST (test_scaling_moves_the_regions)
{
  g_autoptr (GstBuffer) scaled = scale_from_160x120 (1920, 1080);
  const GstNoveltyMeta *meta = gst_buffer_get_novelty_meta (scaled);

  assert_first_region (meta->regions, 480, 270, 240, 90);
  assert_first_region (meta->salient, 1908, 1071, 12, 9);
  fail_unless_equals_int (
      g_array_index (meta->regions, GstNoveltyRegion, 0).id, box.id);
}
GST_END_TEST;

GST_START_TEST (test_a_shrunk_region_keeps_a_pixel_in_the_frame)
{
  g_autoptr (GstBuffer) scaled = scale_from_160x120 (16, 12);

  assert_first_region (
      gst_buffer_get_novelty_meta (scaled)->salient, 15, 11, 1, 1);
}
GST_END_TEST;

GST_START_TEST (test_state_nicks_match_the_enum)
{
  g_autoptr (GEnumClass) states = g_type_class_ref (GST_TYPE_NOVELTY_STATE);

  for (guint i = 0; i < states->n_values; i++)
    fail_unless_equals_string (
        gst_novelty_state_get_nick (states->values[i].value),
        states->values[i].value_nick);
}
GST_END_TEST;

static GstMessage *
new_message (const gchar *fields)
{
  g_type_ensure (GST_TYPE_NOVELTY_STATE);
  return gst_message_new_element (NULL, gst_structure_new_from_string (fields));
}

#define EVENT_FIELDS \
  ", timestamp=(guint64)5, id=(uint)7, x=1, y=2, w=3, h=4, score=0.75"

GST_START_TEST (test_each_parser_takes_its_own_message)
{
  g_autoptr (GstMessage) begin = new_message ("novelty-begin" EVENT_FIELDS);
  g_autoptr (GstMessage) end =
      new_message ("novelty-end" EVENT_FIELDS ", seen-for=(guint64)9");
  g_autoptr (GstMessage) change = new_message (
      "novelty-state, timestamp=(guint64)6, state=(GstNoveltyState)dark");
  GstNoveltyRegion region;
  GstNoveltyState state;
  GstClockTime timestamp, seen_for;

  fail_unless (gst_novelty_message_parse_begin (begin, &region, &timestamp));
  fail_unless (region.id == 7 && region.novel && region.score == 0.75);
  fail_unless (
      region.x == 1 && region.y == 2 && region.w == 3 && region.h == 4);
  fail_unless_equals_uint64 (timestamp, 5);
  fail_unless (gst_novelty_message_parse_end (end, NULL, NULL, &seen_for));
  fail_unless_equals_uint64 (seen_for, 9);
  fail_unless (gst_novelty_message_parse_state (change, &state, &timestamp));
  fail_unless (state == GST_NOVELTY_STATE_DARK && timestamp == 6);

  fail_if (gst_novelty_message_parse_begin (end, NULL, NULL));
  fail_if (gst_novelty_message_parse_end (change, NULL, NULL, NULL));
  fail_if (gst_novelty_message_parse_state (begin, NULL, NULL));
}
GST_END_TEST;

static Suite *
meta_suite (void)
{
  Suite *suite = suite_create ("meta");
  TCase *tc = tcase_create ("general");

  suite_add_tcase (suite, tc);
  tcase_add_test (tc, test_adding_replaces_the_old_meta);
  tcase_add_test (tc, test_a_copy_is_whole_and_independent);
  tcase_add_test (tc, test_scaling_moves_the_regions);
  tcase_add_test (tc, test_a_shrunk_region_keeps_a_pixel_in_the_frame);
  tcase_add_test (tc, test_state_nicks_match_the_enum);
  tcase_add_test (tc, test_each_parser_takes_its_own_message);
  return suite;
}

GST_CHECK_MAIN (meta);
