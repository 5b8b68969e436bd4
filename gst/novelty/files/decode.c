/* SPDX-License-Identifier: LGPL-2.1-or-later */

#include "decode.h"

typedef struct
{
  NoveltyFrameFunc func;
  gpointer user_data;
  gboolean has_frame, is_stopped;
} Reader;

static void
on_frame (GstElement *sink, GstBuffer *buffer, GstPad *pad, Reader *reader)
{
  g_autoptr (GstCaps) caps = gst_pad_get_current_caps (pad);
  g_autoptr (GstSample) frame = gst_sample_new (buffer, caps, NULL, NULL);

  reader->has_frame = TRUE;
  if (!reader->is_stopped && !reader->func (frame, reader->user_data)) {
    reader->is_stopped = TRUE;
    gst_element_post_message (sink,
        gst_message_new_application (NULL, gst_structure_new_empty ("stop")));
  }
}

/* Says more plainly than filesrc what is wrong, and keeps it from waiting for
 * ever on a pipe. */
static gboolean
check_file (const gchar *path, GError **error)
{
  if (g_file_test (path, G_FILE_TEST_IS_REGULAR))
    return TRUE;
  g_set_error_literal (error, GST_RESOURCE_ERROR, GST_RESOURCE_ERROR_NOT_FOUND,
      g_file_test (path, G_FILE_TEST_EXISTS) ? "It is not a file."
                                             : "There is no such file.");
  return FALSE;
}

gboolean
novelty_decode (const gchar *path, const gchar *caps, NoveltyFrameFunc func,
    gpointer user_data, GError **error)
{
  if (!check_file (path, error))
    return FALSE;

  g_autofree gchar *description =
      g_strdup_printf ("filesrc name=file ! decodebin ! videoconvert ! "
                       "videoflip video-direction=auto ! "
                       "videoscale add-borders=false ! videoconvert ! %s ! "
                       "fakesink name=sink signal-handoffs=true",
          caps);
  g_autoptr (GstElement) pipeline = gst_parse_launch_full (
      description, NULL, GST_PARSE_FLAG_FATAL_ERRORS, error);
  Reader reader = { .func = func, .user_data = user_data };

  if (!pipeline)
    return FALSE;
  gst_object_ref_sink (pipeline);

  g_autoptr (GstElement) file =
      gst_bin_get_by_name (GST_BIN (pipeline), "file");
  g_autoptr (GstElement) sink =
      gst_bin_get_by_name (GST_BIN (pipeline), "sink");
  g_autoptr (GstBus) bus = gst_element_get_bus (pipeline);

  g_object_set (file, "location", path, NULL);
  g_signal_connect (sink, "handoff", G_CALLBACK (on_frame), &reader);
  gst_element_set_state (pipeline, GST_STATE_PLAYING);

  g_autoptr (GstMessage) message =
      gst_bus_timed_pop_filtered (bus, GST_CLOCK_TIME_NONE,
          GST_MESSAGE_EOS | GST_MESSAGE_ERROR | GST_MESSAGE_APPLICATION);

  gst_element_set_state (pipeline, GST_STATE_NULL);
  if (GST_MESSAGE_TYPE (message) == GST_MESSAGE_ERROR && !reader.is_stopped) {
    gst_message_parse_error (message, error, NULL);
    return FALSE;
  }
  if (!reader.has_frame)
    g_set_error_literal (error, GST_STREAM_ERROR, GST_STREAM_ERROR_DECODE,
        "It holds no picture.");
  return reader.has_frame;
}

static gboolean
keep_first (GstSample *frame, gpointer picture)
{
  *(GstSample **) picture = gst_sample_ref (frame);
  return FALSE;
}

GstSample *
novelty_decode_picture (const gchar *path, const gchar *caps, GError **error)
{
  GstSample *picture = NULL;

  novelty_decode (path, caps, keep_first, &picture, error);
  return picture;
}
