/* SPDX-License-Identifier: LGPL-2.1-or-later */

#include "harness.h"

GstBuffer *
harness_make_frame (GstHarness *harness, const Scene *scene,
    GstVideoFormat format, gint width, gint height)
{
  GstVideoInfo info;

  gst_video_info_set_format (&info, format, width, height);
  gst_harness_set_src_caps (harness, gst_video_info_to_caps (&info));
  return scene_to_frame (scene, &info);
}

GstBuffer *
harness_show (GstHarness *harness, const Scene *scene)
{
  GstBuffer *frame = harness_make_frame (
      harness, scene, GST_VIDEO_FORMAT_RGB, scene->width, scene->height);

  assert_equals_int (gst_harness_push (harness, frame), GST_FLOW_OK);
  return gst_harness_pull (harness);
}

static GstPadProbeReturn
add_request (GstPad *pad, GstPadProbeInfo *info, gpointer extras)
{
  gst_novelty_query_request_extras (info->data, GPOINTER_TO_UINT (extras));
  return GST_PAD_PROBE_OK;
}

gulong
request_extras (GstPad *pad, GstNoveltyExtras extras)
{
  return gst_pad_add_probe (pad,
      GST_PAD_PROBE_TYPE_QUERY_DOWNSTREAM | GST_PAD_PROBE_TYPE_PUSH,
      add_request, GUINT_TO_POINTER (extras), NULL);
}
