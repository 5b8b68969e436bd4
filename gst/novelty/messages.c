/* SPDX-License-Identifier: LGPL-2.1-or-later */

#include "messages.h"

void
novelty_post_timed (GstBaseTransform *trans, GstClockTime timestamp,
    GstClockTime duration, GstStructure *fields)
{
  gboolean timed = trans->segment.format == GST_FORMAT_TIME;
  GstClockTime running = timed ? gst_segment_to_running_time (&trans->segment,
                                     GST_FORMAT_TIME, timestamp)
                               : GST_CLOCK_TIME_NONE;
  GstClockTime stream = timed
      ? gst_segment_to_stream_time (&trans->segment, GST_FORMAT_TIME, timestamp)
      : GST_CLOCK_TIME_NONE;
  gboolean has_end =
      GST_CLOCK_TIME_IS_VALID (stream) && GST_CLOCK_TIME_IS_VALID (duration);

  gst_structure_set (fields, "timestamp", G_TYPE_UINT64, timestamp,
      "stream-time", G_TYPE_UINT64, stream, "running-time", G_TYPE_UINT64,
      running, "duration", G_TYPE_UINT64, duration, "endtime", G_TYPE_UINT64,
      has_end ? stream + duration : GST_CLOCK_TIME_NONE, NULL);
  gst_element_post_message (GST_ELEMENT (trans),
      gst_message_new_element (GST_OBJECT (trans), fields));
}
