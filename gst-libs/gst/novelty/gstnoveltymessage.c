/* SPDX-License-Identifier: LGPL-2.1-or-later */

#include "gstnoveltymessage.h"

static const GstStructure *
open_message (GstMessage *message, const gchar *name, GstClockTime *timestamp)
{
  g_return_val_if_fail (GST_IS_MESSAGE (message), NULL);

  if (GST_MESSAGE_TYPE (message) != GST_MESSAGE_ELEMENT ||
      !gst_message_has_name (message, name))
    return NULL;

  const GstStructure *fields = gst_message_get_structure (message);

  if (timestamp &&
      !gst_structure_get_clock_time (fields, "timestamp", timestamp))
    return NULL;
  return fields;
}

static gboolean
read_region (const GstStructure *fields, GstNoveltyRegion *region)
{
  if (!region)
    return TRUE;

  region->novel = TRUE;
  return gst_structure_get_uint (fields, "id", &region->id) &&
      gst_structure_get_int (fields, "x", &region->x) &&
      gst_structure_get_int (fields, "y", &region->y) &&
      gst_structure_get_int (fields, "w", &region->w) &&
      gst_structure_get_int (fields, "h", &region->h) &&
      gst_structure_get_double (fields, "score", &region->score);
}

/**
 * gst_novelty_message_parse_begin:
 * @message: any message
 * @region: (out caller-allocates) (optional): the new thing's box, score and id
 * @timestamp: (out) (optional): of the frame that confirmed it
 *
 * Returns: whether @message is a `novelty-begin`
 */
gboolean
gst_novelty_message_parse_begin (
    GstMessage *message, GstNoveltyRegion *region, GstClockTime *timestamp)
{
  const GstStructure *fields =
      open_message (message, GST_NOVELTY_MESSAGE_BEGIN, timestamp);

  return fields && read_region (fields, region);
}

/**
 * gst_novelty_message_parse_end:
 * @message: any message
 * @region: (out caller-allocates) (optional): the id, last box and best score
 * @timestamp: (out) (optional): of the frame that ended the event
 * @seen_for: (out) (optional): from the event's begin to its last sighting
 *
 * Returns: whether @message is a `novelty-end`
 */
gboolean
gst_novelty_message_parse_end (GstMessage *message, GstNoveltyRegion *region,
    GstClockTime *timestamp, GstClockTime *seen_for)
{
  const GstStructure *fields =
      open_message (message, GST_NOVELTY_MESSAGE_END, timestamp);

  return fields && read_region (fields, region) &&
      (!seen_for ||
          gst_structure_get_clock_time (fields, "seen-for", seen_for));
}

/**
 * gst_novelty_message_parse_state:
 * @message: any message
 * @state: (out) (optional): the new state
 * @timestamp: (out) (optional): of the first frame in that state
 *
 * Returns: whether @message is a `novelty-state`
 */
gboolean
gst_novelty_message_parse_state (
    GstMessage *message, GstNoveltyState *state, GstClockTime *timestamp)
{
  const GstStructure *fields =
      open_message (message, GST_NOVELTY_MESSAGE_STATE, timestamp);

  return fields &&
      (!state ||
          gst_structure_get_enum (
              fields, "state", GST_TYPE_NOVELTY_STATE, (gint *) state));
}
