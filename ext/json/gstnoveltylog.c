/* SPDX-License-Identifier: LGPL-2.1-or-later */

/**
 * SECTION:element-noveltylog
 * @title: noveltylog
 *
 * Writes the #GstNoveltyMeta of every frame to a file, as one line of JSON,
 * and passes the frame on untouched.
 *
 * ## Example launch line
 * |[
 * gst-launch-1.0 v4l2src ! saliencymap ! hsihistogram ! gwrnovelty ! \
 *     noveltylog location=novelty.jsonl ! fakesink
 * ]|
 */

#include "gstnoveltylog.h"

#include <errno.h>
#include <glib/gstdio.h>
#include <string.h>

#include "meta-to-json.h"
#include "require-meta.h"

struct _GstNoveltyLog
{
  GstBaseTransform parent;

  /* Properties, under the object lock. */
  gchar *location;
  gboolean append;

  /* From start to stop. */
  gchar *path;
  FILE *file;
};

enum
{
  PROP_LOCATION = 1,
  PROP_APPEND,
};

#define LOG_CAPS GST_STATIC_CAPS ("video/x-raw(ANY)")

static GstStaticPadTemplate sink_template =
    GST_STATIC_PAD_TEMPLATE ("sink", GST_PAD_SINK, GST_PAD_ALWAYS, LOG_CAPS);
static GstStaticPadTemplate src_template =
    GST_STATIC_PAD_TEMPLATE ("src", GST_PAD_SRC, GST_PAD_ALWAYS, LOG_CAPS);

G_DEFINE_TYPE (GstNoveltyLog, gst_novelty_log, GST_TYPE_BASE_TRANSFORM);
GST_ELEMENT_REGISTER_DEFINE (
    noveltylog, "noveltylog", GST_RANK_NONE, GST_TYPE_NOVELTY_LOG);

static void
gst_novelty_log_set_property (
    GObject *object, guint id, const GValue *value, GParamSpec *pspec)
{
  GstNoveltyLog *self = GST_NOVELTY_LOG (object);

  GST_OBJECT_LOCK (self);
  switch (id) {
    case PROP_LOCATION:
      g_free (self->location);
      self->location = g_value_dup_string (value);
      break;
    case PROP_APPEND:
      self->append = g_value_get_boolean (value);
      break;
    default:
      G_OBJECT_WARN_INVALID_PROPERTY_ID (object, id, pspec);
  }
  GST_OBJECT_UNLOCK (self);
}

static void
gst_novelty_log_get_property (
    GObject *object, guint id, GValue *value, GParamSpec *pspec)
{
  GstNoveltyLog *self = GST_NOVELTY_LOG (object);

  GST_OBJECT_LOCK (self);
  switch (id) {
    case PROP_LOCATION:
      g_value_set_string (value, self->location);
      break;
    case PROP_APPEND:
      g_value_set_boolean (value, self->append);
      break;
    default:
      G_OBJECT_WARN_INVALID_PROPERTY_ID (object, id, pspec);
  }
  GST_OBJECT_UNLOCK (self);
}

static gboolean
gst_novelty_log_start (GstBaseTransform *transform)
{
  GstNoveltyLog *self = GST_NOVELTY_LOG (transform);

  GST_OBJECT_LOCK (self);
  g_autofree gchar *path = g_strdup (self->location);
  const gchar *mode = self->append ? "ab" : "wb";
  GST_OBJECT_UNLOCK (self);

  if (!path) {
    GST_ELEMENT_ERROR (self, RESOURCE, NOT_FOUND,
        ("No file name for the log: set the location property."), (NULL));
    return FALSE;
  }

  self->file = g_fopen (path, mode);
  if (!self->file) {
    int cause = errno;

    GST_ELEMENT_ERROR (self, RESOURCE, OPEN_WRITE,
        ("Could not open the log \"%s\": %s.", path, g_strerror (cause)),
        (NULL));
    return FALSE;
  }

  /* One write for each line: a reader sees it at once, and a kill loses none.
   */
  setbuf (self->file, NULL);
  self->path = g_steal_pointer (&path);
  return TRUE;
}

static gboolean
gst_novelty_log_stop (GstBaseTransform *transform)
{
  GstNoveltyLog *self = GST_NOVELTY_LOG (transform);

  if (self->file && fclose (g_steal_pointer (&self->file)) != 0)
    GST_ELEMENT_ERROR (self, RESOURCE, CLOSE,
        ("Could not close the log \"%s\".", self->path), GST_ERROR_SYSTEM);
  g_clear_pointer (&self->path, g_free);
  return TRUE;
}

static GstFlowReturn
gst_novelty_log_transform_ip (GstBaseTransform *transform, GstBuffer *buffer)
{
  GstNoveltyLog *self = GST_NOVELTY_LOG (transform);
  const GstNoveltyMeta *meta =
      require_novelty_meta (GST_ELEMENT (self), buffer);

  if (!meta)
    return GST_FLOW_ERROR;

  g_autofree gchar *line = novelty_meta_to_json (meta, GST_BUFFER_PTS (buffer));

  if (fwrite (line, strlen (line), 1, self->file) == 1)
    return GST_FLOW_OK;

  int cause = errno;

  gst_element_message_full (GST_ELEMENT (self), GST_MESSAGE_ERROR,
      GST_RESOURCE_ERROR,
      cause == ENOSPC ? GST_RESOURCE_ERROR_NO_SPACE_LEFT
                      : GST_RESOURCE_ERROR_WRITE,
      g_strdup_printf ("Could not write to the log \"%s\": %s.", self->path,
          g_strerror (cause)),
      NULL, __FILE__, GST_FUNCTION, __LINE__);
  return GST_FLOW_ERROR;
}

static void
gst_novelty_log_finalize (GObject *object)
{
  g_free (GST_NOVELTY_LOG (object)->location);

  G_OBJECT_CLASS (gst_novelty_log_parent_class)->finalize (object);
}

static void
gst_novelty_log_class_init (GstNoveltyLogClass *klass)
{
  GObjectClass *object_class = G_OBJECT_CLASS (klass);
  GstElementClass *element_class = GST_ELEMENT_CLASS (klass);
  GstBaseTransformClass *transform_class = GST_BASE_TRANSFORM_CLASS (klass);
  const GParamFlags flags =
      G_PARAM_READWRITE | G_PARAM_STATIC_STRINGS | GST_PARAM_MUTABLE_READY;

  object_class->set_property = gst_novelty_log_set_property;
  object_class->get_property = gst_novelty_log_get_property;
  object_class->finalize = gst_novelty_log_finalize;

  g_object_class_install_property (object_class, PROP_LOCATION,
      g_param_spec_string ("location", "Location",
          "File to write, with one line of JSON for each frame", NULL, flags));
  g_object_class_install_property (object_class, PROP_APPEND,
      g_param_spec_boolean ("append", "Append",
          "Add to the end of an existing file instead of replacing it", FALSE,
          flags));

  gst_element_class_set_static_metadata (element_class, "Novelty log",
      "Filter/Analyzer/Video",
      "Writes the novelty results of each frame as a line of JSON",
      "The gst-novelty authors");
  gst_element_class_add_static_pad_template (element_class, &sink_template);
  gst_element_class_add_static_pad_template (element_class, &src_template);

  transform_class->start = GST_DEBUG_FUNCPTR (gst_novelty_log_start);
  transform_class->stop = GST_DEBUG_FUNCPTR (gst_novelty_log_stop);
  transform_class->transform_ip =
      GST_DEBUG_FUNCPTR (gst_novelty_log_transform_ip);
}

static void
gst_novelty_log_init (GstNoveltyLog *self)
{
  gst_base_transform_set_passthrough (GST_BASE_TRANSFORM (self), TRUE);
}
