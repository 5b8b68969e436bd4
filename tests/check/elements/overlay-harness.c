/* SPDX-License-Identifier: LGPL-2.1-or-later */

#include "overlay-harness.h"

Overlay *
overlay_new_for_info (const gchar *properties, const GstVideoInfo *info)
{
  g_autofree gchar *launch = g_strconcat ("novelty-overlay ", properties, NULL);
  g_autoptr (GstElement) element =
      gst_object_ref_sink (gst_parse_launch (launch, NULL));
  Overlay *overlay = g_new (Overlay, 1);

  overlay->info = *info;
  overlay->harness = gst_harness_new_with_element (element, "sink", "src");
  gst_harness_set_src_caps (
      overlay->harness, gst_video_info_to_caps (&overlay->info));
  return overlay;
}

Overlay *
overlay_new (
    const gchar *properties, const gchar *format, gint width, gint height)
{
  GstVideoInfo info;

  gst_video_info_set_format (
      &info, gst_video_format_from_string (format), width, height);
  return overlay_new_for_info (properties, &info);
}

void
overlay_free (Overlay *overlay)
{
  gst_harness_teardown (overlay->harness);
  g_free (overlay);
}

GstBuffer *
overlay_new_frame (const Overlay *overlay, GstNoveltyState state)
{
  const GstVideoInfo *info = &overlay->info;
  GstBuffer *frame = gst_buffer_new_and_alloc (info->size);

  gst_buffer_memset (frame, 0, BACKGROUND, info->size);
  gst_buffer_add_video_meta_full (frame, GST_VIDEO_FRAME_FLAG_NONE,
      GST_VIDEO_INFO_FORMAT (info), info->width, info->height,
      GST_VIDEO_INFO_N_PLANES (info), (gsize *) info->offset,
      (gint *) info->stride);
  add_results (frame, state);
  return frame;
}

GstBuffer *
overlay_new_boxed_frame (const Overlay *overlay, gdouble score, guint id)
{
  GstBuffer *frame = overlay_new_frame (overlay, GST_NOVELTY_STATE_INSPECTING);
  gint width = overlay->info.width, height = overlay->info.height;

  add_region (gst_buffer_get_novelty_meta (frame)->regions,
      (GstNoveltyRegion){ width / 4, height / 4, MAX (width / 2, 1),
          MAX (height / 2, 1), score, TRUE, id });
  return frame;
}

/* GStreamer's converter is the judge of what the bytes mean. */
Picture *
overlay_draw (const Overlay *overlay, GstBuffer *frame)
{
  g_autoptr (GstBuffer) drawn =
      gst_harness_push_and_pull (overlay->harness, frame);
  Picture *picture = g_new (Picture, 1);
  GstVideoInfo info = overlay->info, rgb_info;
  GstVideoFrame from, to;

  gst_video_info_set_format (
      &rgb_info, GST_VIDEO_FORMAT_RGBA, info.width, info.height);
  *picture = (Picture){ info.width, info.height, g_malloc (rgb_info.size) };

  g_autoptr (GstBuffer) rgb = gst_buffer_new_wrapped_full (
      0, picture->pixels, rgb_info.size, 0, rgb_info.size, NULL, NULL);
  GstVideoConverter *converter = gst_video_converter_new (&info, &rgb_info,
      gst_structure_new ("options", GST_VIDEO_CONVERTER_OPT_CHROMA_MODE,
          GST_TYPE_VIDEO_CHROMA_MODE, GST_VIDEO_CHROMA_MODE_NONE, NULL));

  fail_unless (gst_video_frame_map (&from, &info, drawn, GST_MAP_READ));
  fail_unless (gst_video_frame_map (&to, &rgb_info, rgb, GST_MAP_WRITE));
  gst_video_converter_frame (converter, &from, &to);
  gst_video_frame_unmap (&from);
  gst_video_frame_unmap (&to);
  gst_video_converter_free (converter);
  return picture;
}

void
picture_free (Picture *picture)
{
  g_free (picture->pixels);
  g_free (picture);
}

const guint8 *
picture_at (const Picture *picture, gint x, gint y)
{
  return picture->pixels[y * picture->width + x];
}

gboolean
picture_equal (const Picture *a, const Picture *b)
{
  return !memcmp (
      a->pixels, b->pixels, sizeof (*a->pixels) * a->width * a->height);
}

gboolean
is_red (const guint8 *pixel)
{
  return pixel[0] > 200 && pixel[1] < 70 && pixel[2] < 90;
}

void
set_hot_cell (GstNoveltyMap *map, guint column, guint row)
{
  guint8 cells[4][4] = { 0 };

  cells[row][column] = 255;
  *map = (GstNoveltyMap){ 4, 4, g_bytes_new (cells, sizeof (cells)) };
}
