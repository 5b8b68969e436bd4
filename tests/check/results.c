/* SPDX-License-Identifier: LGPL-2.1-or-later */

#include "results.h"

GstNoveltyMeta *
add_results (GstBuffer *buffer, GstNoveltyState state)
{
  GstNoveltyMeta *meta = gst_buffer_add_novelty_meta (buffer);

  meta->state = state;
  return meta;
}

void
add_region (GArray *regions, GstNoveltyRegion region)
{
  g_array_append_val (regions, region);
}

GstElement *
with_bus (GstElement *element)
{
  g_autoptr (GstBus) bus = gst_bus_new ();

  gst_element_set_bus (element, bus);
  return element;
}

void
assert_posted_error (
    GstElement *element, GQuark domain, gint code, const gchar *mentions)
{
  g_autoptr (GstBus) bus = gst_element_get_bus (element);
  g_autoptr (GstMessage) message =
      gst_bus_pop_filtered (bus, GST_MESSAGE_ERROR);
  g_autoptr (GError) error = NULL;

  fail_unless (message, "no error was posted");
  gst_message_parse_error (message, &error, NULL);
  fail_unless (g_error_matches (error, domain, code), "%s", error->message);
  fail_unless (strstr (error->message, mentions), "%s", error->message);

  /* Queued messages would keep the element alive. */
  gst_bus_set_flushing (bus, TRUE);
}
