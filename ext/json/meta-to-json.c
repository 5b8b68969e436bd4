/* SPDX-License-Identifier: LGPL-2.1-or-later */

#include "meta-to-json.h"

#include <json-glib/json-glib.h>
#include <math.h>
#include <string.h>

/* JSON-GLib 1.6 writes 1e-08 as "1e-08.0", which is not JSON. The next double
 * up has more digits, and so its point in the right place. */
static void
set_number (JsonObject *object, const gchar *name, gdouble value)
{
  gchar text[G_ASCII_DTOSTR_BUF_SIZE];

  g_ascii_dtostr (text, sizeof (text), value);
  if (strchr (text, 'e') && !strchr (text, '.'))
    value = nextafter (value, INFINITY);
  json_object_set_double_member (object, name, value);
}

static JsonObject *
box_to_json (gint x, gint y, gint w, gint h)
{
  JsonObject *object = json_object_new ();

  json_object_set_int_member (object, "x", x);
  json_object_set_int_member (object, "y", y);
  json_object_set_int_member (object, "w", w);
  json_object_set_int_member (object, "h", h);
  return object;
}

static JsonObject *
patch_to_json (const GstNoveltyRegion *region)
{
  JsonObject *object = box_to_json (region->x, region->y, region->w, region->h);

  set_number (object, "score", region->score);
  return object;
}

static JsonObject *
region_to_json (const GstNoveltyRegion *region)
{
  JsonObject *object = patch_to_json (region);

  json_object_set_boolean_member (object, "novel", region->novel);
  if (region->novel)
    json_object_set_int_member (object, "id", region->id);
  return object;
}

static JsonArray *
list_to_json (
    const GArray *regions, JsonObject *(*to_json) (const GstNoveltyRegion *) )
{
  JsonArray *array = json_array_sized_new (regions->len);

  for (guint i = 0; i < regions->len; i++)
    json_array_add_object_element (
        array, to_json (&g_array_index (regions, GstNoveltyRegion, i)));
  return array;
}

static JsonArray *
arms_to_json (const GArray *arms)
{
  JsonArray *array = json_array_sized_new (arms->len);

  for (guint i = 0; i < arms->len; i++) {
    const GstNoveltyArm *arm = &g_array_index (arms, GstNoveltyArm, i);
    JsonObject *object = box_to_json (arm->x, arm->y, arm->w, arm->h);

    json_object_set_int_member (object, "id", arm->id);
    set_number (object, "belief", arm->belief);
    set_number (object, "bearing", arm->bearing);
    json_object_set_boolean_member (object, "visible", arm->visible);
    json_object_set_boolean_member (object, "chosen", arm->chosen);
    json_array_add_object_element (array, object);
  }
  return array;
}

gchar *
novelty_meta_to_json (const GstNoveltyMeta *meta, GstClockTime pts)
{
  g_autoptr (JsonObject) frame = json_object_new ();

  if (GST_CLOCK_TIME_IS_VALID (pts))
    json_object_set_int_member (frame, "pts", (gint64) pts);
  else
    json_object_set_null_member (frame, "pts");
  json_object_set_string_member (
      frame, "state", gst_novelty_state_get_nick (meta->state));
  set_number (frame, "score", meta->score);
  set_number (frame, "habituation", meta->habituation);
  set_number (frame, "familiarity", meta->familiarity);
  json_object_set_array_member (
      frame, "regions", list_to_json (meta->regions, region_to_json));
  if (meta->salient->len > 0)
    json_object_set_array_member (
        frame, "salient", list_to_json (meta->salient, patch_to_json));
  if (meta->arms->len > 0)
    json_object_set_array_member (frame, "arms", arms_to_json (meta->arms));

  g_autoptr (JsonNode) root = json_node_init_object (json_node_alloc (), frame);
  g_autofree gchar *text = json_to_string (root, FALSE);

  return g_strconcat (text, "\n", NULL);
}
