/* SPDX-License-Identifier: LGPL-2.1-or-later */

#include "workloads.h"

#include <gst/novelty/novelty.h>
#include <gst/video/video.h>

#define N_BOXES 10

static GstNoveltyRegion
nth_box (gint n, gint width, gint height)
{
  return (GstNoveltyRegion){ width / 20 + n % 5 * width * 3 / 16,
    height / 5 + n / 5 * height / 3, width / 8, height / 6, 0.9 - 0.03 * n,
    TRUE, n + 1 };
}

static GstPadProbeReturn
attach_boxes (GstPad *pad, GstPadProbeInfo *probe, gpointer unused)
{
  g_autoptr (GstCaps) caps = gst_pad_get_current_caps (pad);
  GstVideoInfo info;

  gst_video_info_from_caps (&info, caps);
  probe->data = gst_buffer_make_writable (probe->data);

  GstNoveltyMeta *meta = gst_buffer_add_novelty_meta (probe->data);

  meta->state = GST_NOVELTY_STATE_INSPECTING;
  meta->score = 0.9;
  for (gint n = 0; n < N_BOXES; n++) {
    GstNoveltyRegion box = nth_box (n, info.width, info.height);

    g_array_append_val (meta->regions, box);
  }
  return GST_PAD_PROBE_OK;
}

static GstVideoOverlayRectangle *
new_outline (GstNoveltyRegion box)
{
  const gint line = 4;
  guint32 *pixels = g_new0 (guint32, box.w * box.h);
  g_autoptr (GstBuffer) buffer =
      gst_buffer_new_wrapped (pixels, sizeof (*pixels) * box.w * box.h);

  for (gint y = 0; y < box.h; y++)
    for (gint x = 0; x < box.w; x++)
      if (MIN (x, box.w - 1 - x) < line || MIN (y, box.h - 1 - y) < line)
        pixels[y * box.w + x] = 0xffff0000;
  gst_buffer_add_video_meta (buffer, GST_VIDEO_FRAME_FLAG_NONE,
      GST_VIDEO_OVERLAY_COMPOSITION_FORMAT_RGB, box.w, box.h);
  return gst_video_overlay_rectangle_new_raw (
      buffer, box.x, box.y, box.w, box.h, GST_VIDEO_OVERLAY_FORMAT_FLAG_NONE);
}

/* The peer at its best: no labels, and outlines that are drawn only once. */
static void
compose_boxes (GstElement *element, GstCaps *caps, guint width, guint height,
    gpointer unused)
{
  GstVideoOverlayComposition *boxes = gst_video_overlay_composition_new (NULL);

  for (gint n = 0; n < N_BOXES; n++) {
    g_autoptr (GstVideoOverlayRectangle) outline =
        new_outline (nth_box (n, width, height));

    gst_video_overlay_composition_add_rectangle (boxes, outline);
  }
  g_object_set_data_full (G_OBJECT (element), "boxes", boxes,
      (GDestroyNotify) gst_mini_object_unref);
}

static GstVideoOverlayComposition *
get_composed_boxes (GstElement *element, GstSample *sample, gpointer unused)
{
  return gst_video_overlay_composition_ref (
      g_object_get_data (G_OBJECT (element), "boxes"));
}

static void
read_frame (GstElement *element, GstBuffer *buffer, gpointer unused)
{
  GstMapInfo map;
  guint64 sum = 0;

  gst_buffer_map (buffer, &map, GST_MAP_READ);
  for (gsize i = 0; i < map.size / sizeof (sum); i++)
    sum += ((const guint64 *) map.data)[i];
  gst_buffer_unmap (buffer, &map);

  /* Used, so that the compiler keeps the loop. */
  g_object_set_data (G_OBJECT (element), "sum", GSIZE_TO_POINTER (sum));
}

void
give_workload (GstElement *element)
{
  const gchar *factory = GST_OBJECT_NAME (gst_element_get_factory (element));

  if (g_str_has_suffix (GST_ELEMENT_NAME (element), "floor"))
    g_signal_connect (element, "handoff", G_CALLBACK (read_frame), NULL);
  if (!g_str_has_suffix (GST_ELEMENT_NAME (element), "boxes"))
    return;

  if (g_str_equal (factory, "overlaycomposition")) {
    g_signal_connect (
        element, "caps-changed", G_CALLBACK (compose_boxes), NULL);
    g_signal_connect (element, "draw", G_CALLBACK (get_composed_boxes), NULL);
  } else {
    gst_pad_add_probe (element->sinkpads->data, GST_PAD_PROBE_TYPE_BUFFER,
        attach_boxes, NULL, NULL);
  }
}
