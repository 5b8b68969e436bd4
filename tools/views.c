/* SPDX-License-Identifier: LGPL-2.1-or-later */

#include "views.h"
#include "cache.h"
#include "files/decode.h"
#include "files/folder.h"

#include <gst/novelty/novelty.h>

#define PROBE_SIDE 32

/* A record is a GstNoveltyCandidate, then its embedding, then padding. */
struct _Views
{
  GstElement *describer;
  GstPad *pad; /* stands where banditselect's would */
  guint length;
  gchar *recipe;
  gboolean has_warned;

  GHashTable *looks; /* by path */
  GPtrArray *records; /* the GBytes that those point into */
};

typedef struct
{
  Views *views;
  GByteArray *records;
  GError *error;
} Recording;

static gsize
record_size (const Views *self)
{
  return GST_ROUND_UP_8 (
      sizeof (GstNoveltyCandidate) + self->length * sizeof (gfloat));
}

static gboolean
record_frame (GstSample *frame, gpointer data)
{
  static const guint8 padding[8];
  Recording *recording = data;
  g_autoptr (GstBuffer) described = gst_novelty_query_describe (
      recording->views->pad, frame, &recording->error);

  if (!described)
    return FALSE;

  NoveltyLook look =
      novelty_look_from_meta (gst_buffer_get_novelty_meta (described), 0);
  GByteArray *records = recording->records;

  g_byte_array_append (
      records, (gpointer) look.candidate, sizeof *look.candidate);
  g_byte_array_append (
      records, (gpointer) look.embedding, look.length * sizeof (gfloat));
  g_byte_array_append (
      records, padding, GST_ROUND_UP_8 (records->len) - records->len);
  return TRUE;
}

static GBytes *
describe_file (Views *self, const gchar *path, GError **error)
{
  Recording recording = { .views = self, .records = g_byte_array_new () };
  gboolean decoded = novelty_decode (
      path, NOVELTY_DECODE_RGB, record_frame, &recording, error);
  g_autoptr (GBytes) records = g_byte_array_free_to_bytes (recording.records);

  if (recording.error)
    g_propagate_error (error, recording.error);
  return decoded && !recording.error ? g_steal_pointer (&records) : NULL;
}

static GBytes *
get_records (Views *self, const gchar *path, GError **error)
{
  g_autofree gchar *key = cache_key (self->recipe, path, error);
  GBytes *records = key ? cache_load (key) : NULL;
  g_autoptr (GError) failure = NULL;

  if (records || !key)
    return records;
  records = describe_file (self, path, error);
  if (!records)
    g_prefix_error (error, "\"%s\" cannot be read: ", path);
  else if (!cache_store (key, records, &failure) && !self->has_warned) {
    g_printerr ("%s: Going on without a cache: %s\n", g_get_prgname (),
        failure->message);
    self->has_warned = TRUE;
  }
  return records;
}

static gboolean
add_file (Views *self, GArray *looks, const gchar *path, GError **error)
{
  GBytes *records = get_records (self, path, error);
  gsize size;

  if (!records)
    return FALSE;
  g_ptr_array_add (self->records, records);

  const guint8 *data = g_bytes_get_data (records, &size);

  for (gsize at = 0; at + record_size (self) <= size;
       at += record_size (self)) {
    const GstNoveltyCandidate *candidate = (gconstpointer) (data + at);
    NoveltyLook look = { candidate, (const gfloat *) (candidate + 1),
      self->length };

    g_array_append_val (looks, look);
  }
  return TRUE;
}

static gboolean
add_folder (Views *self, GArray *looks, const gchar *folder, GError **error)
{
  g_autoptr (GPtrArray) paths = novelty_folder_list (folder, error);

  for (guint i = 0; paths && i < paths->len; i++)
    if (!add_file (self, looks, paths->pdata[i], error))
      return FALSE;
  return paths != NULL;
}

const GArray *
views_get (Views *self, const gchar *path, GError **error)
{
  GArray *known = g_hash_table_lookup (self->looks, path);

  if (known)
    return known;

  g_autoptr (GArray) looks = g_array_new (FALSE, FALSE, sizeof (NoveltyLook));

  if (!(g_file_test (path, G_FILE_TEST_IS_DIR) ? add_folder : add_file) (
          self, looks, path, error))
    return NULL;
  g_hash_table_insert (self->looks, g_strdup (path), g_array_ref (looks));
  return looks;
}

static gboolean
start_describer (Views *self, const gchar *network, GError **error)
{
  g_autoptr (GstBus) bus = gst_bus_new ();

  self->describer =
      gst_parse_launch_full (network ? "cnnembed regions=candidates"
                                     : "hsihistogram regions=candidates",
          NULL, GST_PARSE_FLAG_FATAL_ERRORS, error);
  if (!self->describer) {
    g_prefix_error (error,
        network ? "--network needs the plugin built with ONNX Runtime: "
                : "Set GST_PLUGIN_PATH to the gst-novelty plugins: ");
    return FALSE;
  }
  gst_object_ref_sink (self->describer);
  if (network)
    g_object_set (self->describer, "network", network, NULL);

  g_autoptr (GstPad) source =
      gst_element_get_static_pad (self->describer, "src");

  self->pad = gst_object_ref_sink (gst_pad_new ("sink", GST_PAD_SINK));
  gst_pad_link_full (source, self->pad, GST_PAD_LINK_CHECK_NOTHING);
  gst_element_set_bus (self->describer, bus);
  gst_element_set_state (self->describer, GST_STATE_PAUSED);

  g_autoptr (GstMessage) failure =
      gst_bus_pop_filtered (bus, GST_MESSAGE_ERROR);

  gst_element_set_bus (self->describer, NULL);
  if (failure)
    gst_message_parse_error (failure, error, NULL);
  return !failure;
}

/* The recipe includes what the describer makes of a test pattern, so that a
 * change to its code also retires the cached results. */
static gboolean
learn_recipe (Views *self, GError **error)
{
  const gsize size = (gsize) 3 * PROBE_SIDE * PROBE_SIDE;
  guint8 *pattern = g_malloc (size);

  for (gsize i = 0; i < size; i++)
    pattern[i] = (guint8) (i * i / 97);

  g_autoptr (GstBuffer) buffer = gst_buffer_new_wrapped (pattern, size);
  g_autoptr (GstCaps) caps = gst_caps_from_string (NOVELTY_DECODE_RGB
      ",width=" G_STRINGIFY (PROBE_SIDE) ",height=" G_STRINGIFY (PROBE_SIDE));
  g_autoptr (GstSample) probe = gst_sample_new (buffer, caps, NULL, NULL);
  g_autoptr (GstBuffer) described =
      gst_novelty_query_describe (self->pad, probe, error);

  if (!described)
    return FALSE;

  const GstNoveltyMeta *meta = gst_buffer_get_novelty_meta (described);
  g_autofree gchar *result =
      g_compute_checksum_for_bytes (G_CHECKSUM_MD5, meta->descriptors.values);

  self->length = meta->descriptors.length;
  self->recipe = g_strdup_printf (VERSION " %s %s %" G_GSIZE_FORMAT " %d",
      meta->descriptors.signature, result, record_size (self),
      (gint) (1000 * novelty_look_from_meta (meta, 0).candidate->detail));
  return TRUE;
}

Views *
views_new (const gchar *network, GError **error)
{
  g_autoptr (Views) self = g_new0 (Views, 1);

  self->looks = g_hash_table_new_full (
      g_str_hash, g_str_equal, g_free, (GDestroyNotify) g_array_unref);
  self->records =
      g_ptr_array_new_with_free_func ((GDestroyNotify) g_bytes_unref);
  if (!start_describer (self, network, error) || !learn_recipe (self, error))
    return NULL;
  return g_steal_pointer (&self);
}

void
views_free (Views *self)
{
  if (self->describer)
    gst_element_set_state (self->describer, GST_STATE_NULL);
  gst_clear_object (&self->describer);
  gst_clear_object (&self->pad);
  g_hash_table_unref (self->looks);
  g_ptr_array_unref (self->records);
  g_free (self->recipe);
  g_free (self);
}
