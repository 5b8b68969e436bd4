/* SPDX-License-Identifier: LGPL-2.1-or-later */

#include "trials.h"

#include <json-glib/json-glib.h>
#include <string.h>

#define BYTE_ORDER_MARK "\xef\xbb\xbf"

static void
trial_free (Trial *trial)
{
  g_free (trial->query);
  g_ptr_array_unref (trial->arms);
  g_free (trial);
}

G_DEFINE_AUTOPTR_CLEANUP_FUNC (Trial, trial_free)

static gboolean
refuse (GError **error, const gchar *reason)
{
  g_set_error_literal (
      error, JSON_PARSER_ERROR, JSON_PARSER_ERROR_INVALID_DATA, reason);
  return FALSE;
}

static gboolean
holds (JsonNode *node, GType type)
{
  return node && json_node_get_value_type (node) == type;
}

static gchar *
read_path (JsonNode *node, const gchar *folder)
{
  const gchar *path =
      holds (node, G_TYPE_STRING) ? json_node_get_string (node) : "";

  if (!*path)
    return NULL;
  return g_path_is_absolute (path) ? g_strdup (path)
                                   : g_build_filename (folder, path, NULL);
}

static gboolean
read_arms (Trial *trial, JsonNode *node, const gchar *folder, GError **error)
{
  JsonArray *list =
      holds (node, JSON_TYPE_ARRAY) ? json_node_get_array (node) : NULL;

  for (guint i = 0; list && i < json_array_get_length (list); i++) {
    gchar *path = read_path (json_array_get_element (list, i), folder);

    if (!path)
      return refuse (error, "Each of \"arms\" must be a path, in quotes.");
    g_ptr_array_add (trial->arms, path);
  }
  return trial->arms->len > 0 ||
      refuse (
          error, "\"arms\" must be a list of one or more videos or folders.");
}

static gboolean
read_answer (Trial *trial, JsonNode *node, GError **error)
{
  trial->has_answer = node != NULL;
  trial->answer = -1;
  if (!node || JSON_NODE_HOLDS_NULL (node))
    return TRUE;

  /* Data frames write 2.0 for 2 in a column that also holds nulls. */
  gdouble arm = holds (node, G_TYPE_INT64) || holds (node, G_TYPE_DOUBLE)
      ? json_node_get_double (node)
      : -1;

  if (!(arm >= 0 && arm < trial->arms->len) || arm != (gint) arm)
    return refuse (
        error, "\"answer\" must be null or the number of an arm, from 0.");
  trial->answer = (gint) arm;
  return TRUE;
}

static gboolean
read_trial (
    Trial *trial, const gchar *line, const gchar *folder, GError **error)
{
  /* JSON-GLib would take the last of several values on a line, and say
   * nothing; within brackets it counts them. */
  g_autofree gchar *list = g_strconcat ("[", line, "\n]", NULL);
  g_autoptr (JsonNode) root = json_from_string (list, NULL);
  JsonArray *values =
      holds (root, JSON_TYPE_ARRAY) ? json_node_get_array (root) : NULL;

  if (!values || json_array_get_length (values) != 1 ||
      !JSON_NODE_HOLDS_OBJECT (json_array_get_element (values, 0)))
    return refuse (error,
        "It is not one JSON object, such as "
        "{\"query\": \"book.jpg\", \"arms\": [\"left.mkv\", \"right\"]}.");

  JsonObject *object = json_array_get_object_element (values, 0);

  trial->query = read_path (json_object_get_member (object, "query"), folder);
  if (!trial->query)
    return refuse (
        error, "\"query\" must be the path of a picture, in quotes.");
  return read_arms (
             trial, json_object_get_member (object, "arms"), folder, error) &&
      read_answer (trial, json_object_get_member (object, "answer"), error);
}

GPtrArray *
trials_parse (
    const gchar *text, gsize length, const gchar *folder, GError **error)
{
  g_autoptr (GPtrArray) trials =
      g_ptr_array_new_with_free_func ((GDestroyNotify) trial_free);
  const gchar *end = text + length;

  for (guint number = 1; text < end; number++) {
    const gchar *newline = memchr (text, '\n', end - text);
    gsize size = (newline ? newline : end) - text;
    g_autofree gchar *line = g_strndup (text, size);
    gchar *start =
        g_strstrip (line + (g_str_has_prefix (line, BYTE_ORDER_MARK) ? 3 : 0));
    gboolean is_text = g_utf8_validate_len (text, size, NULL);

    text = newline ? newline + 1 : end;
    if (is_text && !*start)
      continue;

    g_autoptr (Trial) trial = g_new0 (Trial, 1);

    trial->line = number;
    trial->arms = g_ptr_array_new_with_free_func (g_free);
    if (!(is_text ? read_trial (trial, start, folder, error)
                  : refuse (error, "It is not UTF-8 text."))) {
      g_prefix_error (error, "line %u: ", number);
      return NULL;
    }
    g_ptr_array_add (trials, g_steal_pointer (&trial));
  }
  if (trials->len > 0)
    return g_steal_pointer (&trials);
  refuse (error, "line 1: There are no trials.");
  return NULL;
}
