/* SPDX-License-Identifier: LGPL-2.1-or-later */

#include "gstnoveltymessage.h"

GType
gst_novelty_verdict_get_type (void)
{
  static gsize type;
  static const GEnumValue values[] = {
    { GST_NOVELTY_VERDICT_UNDECIDED, "Could not tell", "undecided" },
    { GST_NOVELTY_VERDICT_FOUND, "It is there", "found" },
    { GST_NOVELTY_VERDICT_ABSENT, "It is not there", "absent" },
    { 0, NULL, NULL },
  };

  if (g_once_init_enter (&type))
    g_once_init_leave (
        &type, g_enum_register_static ("GstNoveltyVerdict", values));
  return type;
}

GType
gst_novelty_change_get_type (void)
{
  static gsize type;
  static const GEnumValue values[] = {
    { GST_NOVELTY_CHANGE_UNKNOWN, "Not known", "unknown" },
    { GST_NOVELTY_CHANGE_UNCHANGED, "In the map and the scene", "unchanged" },
    { GST_NOVELTY_CHANGE_DISAPPEARED, "In the map only", "disappeared" },
    { GST_NOVELTY_CHANGE_APPEARED, "In the scene only", "appeared" },
    { 0, NULL, NULL },
  };

  if (g_once_init_enter (&type))
    g_once_init_leave (
        &type, g_enum_register_static ("GstNoveltyChange", values));
  return type;
}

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

static gboolean
read_arm (const GstStructure *fields, GstNoveltyArm *arm)
{
  return !arm ||
      gst_structure_get (fields, "arm", G_TYPE_UINT, &arm->id, "x", G_TYPE_INT,
          &arm->x, "y", G_TYPE_INT, &arm->y, "w", G_TYPE_INT, &arm->w, "h",
          G_TYPE_INT, &arm->h, "belief", G_TYPE_DOUBLE, &arm->belief, "bearing",
          G_TYPE_DOUBLE, &arm->bearing, "visible", G_TYPE_BOOLEAN,
          &arm->visible, "chosen", G_TYPE_BOOLEAN, &arm->chosen, NULL);
}

static gboolean
read_arms (const GValue *list, GArray **arms)
{
  if (!GST_VALUE_HOLDS_ARRAY (list))
    return FALSE;

  g_autoptr (GArray) all = g_array_new (FALSE, TRUE, sizeof (GstNoveltyArm));

  g_array_set_size (all, gst_value_array_get_size (list));
  for (guint i = 0; i < all->len; i++) {
    const GValue *item = gst_value_array_get_value (list, i);

    if (!GST_VALUE_HOLDS_STRUCTURE (item) ||
        !read_arm (gst_value_get_structure (item),
            &g_array_index (all, GstNoveltyArm, i)))
      return FALSE;
  }
  *arms = g_steal_pointer (&all);
  return TRUE;
}

/**
 * gst_novelty_message_parse_select:
 * @message: any message
 * @arm: (out caller-allocates) (optional): the arm to approach; its id is 0 if
 *   there is none
 * @arms: (out) (optional) (transfer full) (element-type GstNoveltyArm): every
 *   arm, with the belief in it
 * @finished: (out) (optional): whether the search is over, and all its verdicts
 *   have been posted
 * @timestamp: (out) (optional): of the frame that the boxes belong to
 *
 * Returns: whether @message is a `bandit-select`
 */
gboolean
gst_novelty_message_parse_select (GstMessage *message, GstNoveltyArm *arm,
    GArray **arms, gboolean *finished, GstClockTime *timestamp)
{
  const GstStructure *fields =
      open_message (message, GST_NOVELTY_MESSAGE_SELECT, timestamp);

  return fields && read_arm (fields, arm) &&
      (!finished || gst_structure_get_boolean (fields, "finished", finished)) &&
      (!arms || read_arms (gst_structure_get_value (fields, "arms"), arms));
}

/**
 * gst_novelty_message_parse_verdict:
 * @message: any message
 * @verdict: (out) (optional): found, absent or undecided
 * @change: (out) (optional): what that means for the map
 * @query: (out) (optional) (nullable) (transfer none): the path of the picture
 *   sought; %NULL if the verdict is on an arm that is not in the map
 * @arm: (out caller-allocates) (optional): the arm that was found, or that the
 *   verdict is on; otherwise its id is 0
 * @timestamp: (out) (optional): of the frame that settled it
 *
 * Returns: whether @message is a `bandit-verdict`
 */
gboolean
gst_novelty_message_parse_verdict (GstMessage *message,
    GstNoveltyVerdict *verdict, GstNoveltyChange *change, const gchar **query,
    GstNoveltyArm *arm, GstClockTime *timestamp)
{
  const GstStructure *fields =
      open_message (message, GST_NOVELTY_MESSAGE_VERDICT, timestamp);

  if (fields && query)
    *query = gst_structure_get_string (fields, "query");
  return fields && read_arm (fields, arm) &&
      (!verdict ||
          gst_structure_get_enum (
              fields, "verdict", GST_TYPE_NOVELTY_VERDICT, (gint *) verdict)) &&
      (!change ||
          gst_structure_get_enum (
              fields, "change", GST_TYPE_NOVELTY_CHANGE, (gint *) change));
}
