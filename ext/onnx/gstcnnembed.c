/* SPDX-License-Identifier: LGPL-2.1-or-later */

/**
 * SECTION:element-cnnembed
 * @title: cnnembed
 *
 * Describes the grid, or each candidate, with an ONNX network, and adds the
 * descriptors to the #GstNoveltyMeta. The video passes untouched.
 *
 * It never downloads: `gst-novelty network get` fetches the named networks.
 * Every frame waits for the network, so put a leaky queue before it in a live
 * pipeline.
 *
 * ## Example launch line
 * |[
 * gst-launch-1.0 v4l2src ! queue leaky=downstream max-size-buffers=1 ! \
 *     saliencymap ! hsihistogram ! cnnembed ! gwrnovelty ! fakesink
 * ]|
 */

#include "gstcnnembed.h"
#include "catalogue.h"
#include "embedding.h"
#include "patches.h"
#include "vision/grid.h"
#include "vision/shrink.h"

typedef enum
{
  GST_CNN_EMBED_REGIONS_GRID,
  GST_CNN_EMBED_REGIONS_CANDIDATES,
} GstCnnEmbedRegions;

#define DEFAULT_REGIONS GST_CNN_EMBED_REGIONS_GRID
#define DEFAULT_THREADS 1

enum
{
  PROP_NETWORK = 1,
  PROP_REGIONS,
  PROP_THREADS,
  PROP_OUTPUT,
  PROP_SIZE,
};

struct _GstCnnEmbed
{
  GstBaseTransform parent;

  /* Under the object lock. */
  gchar *network_name, *output;
  GstCnnEmbedRegions regions;
  guint threads;
  gint size;

  /* From start to stop there is a network, and one of the other two. Queries
   * come from any thread, so they take the lock that start and stop do. */
  GMutex lock;
  NoveltyNetwork *network;
  NoveltyPatchGrid *grid;
  GstNoveltyDescriber *embedding;

  /* The streaming thread's. */
  GstVideoInfo info;
};

G_DEFINE_TYPE (GstCnnEmbed, gst_cnn_embed, GST_TYPE_BASE_TRANSFORM);
GST_ELEMENT_REGISTER_DEFINE (
    cnnembed, "cnnembed", GST_RANK_NONE, GST_TYPE_CNN_EMBED);

#define GST_TYPE_CNN_EMBED_REGIONS (gst_cnn_embed_regions_get_type ())
static GType
gst_cnn_embed_regions_get_type (void)
{
  static gsize type;
  static const GEnumValue values[] = {
    { GST_CNN_EMBED_REGIONS_GRID, "Every cell of a grid, for gwrnovelty",
        "grid" },
    { GST_CNN_EMBED_REGIONS_CANDIDATES,
        "Each candidate marked upstream, for banditselect", "candidates" },
    { 0, NULL, NULL },
  };

  if (g_once_init_enter (&type))
    g_once_init_leave (
        &type, g_enum_register_static ("GstCnnEmbedRegions", values));
  return type;
}

static void
post_error (GstCnnEmbed *self, const GError *error)
{
  gst_element_message_full (GST_ELEMENT (self), GST_MESSAGE_ERROR,
      error->domain, error->code, g_strdup (error->message), NULL, __FILE__,
      GST_FUNCTION, __LINE__);
}

static gboolean
gst_cnn_embed_start (GstBaseTransform *trans)
{
  GstCnnEmbed *self = GST_CNN_EMBED (trans);
  g_autofree gchar *name = NULL, *output = NULL;
  g_autoptr (GError) error = NULL;
  GstCnnEmbedRegions regions;
  guint threads;
  gint size;

  g_object_get (self, "network", &name, "output", &output, "regions", &regions,
      "threads", &threads, "size", &size, NULL);

  gboolean is_grid = regions == GST_CNN_EMBED_REGIONS_GRID;
  const gchar *usual =
      is_grid ? NOVELTY_GRID_NETWORK : NOVELTY_CANDIDATES_NETWORK;
  g_autoptr (NoveltyNetwork) network =
      novelty_network_open (name ? name : usual, threads, &error);

  g_mutex_lock (&self->lock);
  if (network && is_grid)
    self->grid = novelty_patch_grid_new (network, output, size);
  else if (network)
    self->embedding = novelty_embedding_new (network, output, size, &error);
  if (!error)
    self->network = g_steal_pointer (&network);
  g_mutex_unlock (&self->lock);

  if (error)
    post_error (self, error);
  return !error;
}

static gboolean
gst_cnn_embed_stop (GstBaseTransform *trans)
{
  GstCnnEmbed *self = GST_CNN_EMBED (trans);

  g_mutex_lock (&self->lock);
  g_clear_pointer (&self->grid, novelty_patch_grid_free);
  g_clear_pointer (&self->embedding, novelty_embedding_free);
  g_clear_pointer (&self->network, novelty_network_free);
  g_mutex_unlock (&self->lock);
  return TRUE;
}

static gboolean
gst_cnn_embed_set_caps (
    GstBaseTransform *trans, GstCaps *incaps, GstCaps *outcaps)
{
  return gst_video_info_from_caps (&GST_CNN_EMBED (trans)->info, incaps);
}

static gboolean
gst_cnn_embed_query (
    GstBaseTransform *trans, GstPadDirection direction, GstQuery *query)
{
  GstCnnEmbed *self = GST_CNN_EMBED (trans);

  if (direction == GST_PAD_SRC && GST_QUERY_TYPE (query) == GST_QUERY_CUSTOM) {
    g_autoptr (GMutexLocker) locker = g_mutex_locker_new (&self->lock);

    if (self->embedding &&
        gst_novelty_describer_answer (self->embedding, query))
      return TRUE;
  }
  return GST_BASE_TRANSFORM_CLASS (gst_cnn_embed_parent_class)
      ->query (trans, direction, query);
}

static gboolean
describe_grid (GstCnnEmbed *self, GstBuffer *buffer, GError **error)
{
  GstNoveltyMeta *meta = gst_buffer_get_novelty_meta (buffer);
  NoveltyPicture picture;
  GstVideoFrame frame;
  GstMapInfo map;

  if (!meta || !novelty_picture_map (&picture, meta->pyramid, &map)) {
    g_set_error_literal (error, GST_STREAM_ERROR, GST_STREAM_ERROR_FAILED,
        "cnnembed needs a saliencymap element upstream, to lay out the grid.");
    return FALSE;
  }
  gst_buffer_unmap (meta->pyramid, &map);
  if (!gst_video_frame_map (&frame, &self->info, buffer,
          GST_MAP_READ | GST_VIDEO_FRAME_MAP_FLAG_NO_REF)) {
    g_set_error_literal (error, GST_STREAM_ERROR, GST_STREAM_ERROR_FORMAT,
        "Could not read a video frame.");
    return FALSE;
  }

  gboolean described = novelty_patch_grid_describe (self->grid, &frame,
      picture.width / NOVELTY_GRID_CELL, picture.height / NOVELTY_GRID_CELL,
      &meta->descriptors, error);

  gst_video_frame_unmap (&frame);
  return described;
}

static GstFlowReturn
gst_cnn_embed_transform_ip (GstBaseTransform *trans, GstBuffer *buffer)
{
  GstCnnEmbed *self = GST_CNN_EMBED (trans);
  g_autoptr (GError) error = NULL;

  if (self->grid ? describe_grid (self, buffer, &error)
                 : gst_novelty_describer_describe (
                       self->embedding, buffer, &self->info, &error))
    return GST_FLOW_OK;
  post_error (self, error);
  return GST_FLOW_ERROR;
}

static void
gst_cnn_embed_set_property (
    GObject *object, guint id, const GValue *value, GParamSpec *pspec)
{
  GstCnnEmbed *self = GST_CNN_EMBED (object);

  GST_OBJECT_LOCK (self);
  switch (id) {
    case PROP_NETWORK:
      g_free (self->network_name);
      self->network_name = g_value_dup_string (value);
      break;
    case PROP_REGIONS:
      self->regions = g_value_get_enum (value);
      break;
    case PROP_THREADS:
      self->threads = g_value_get_uint (value);
      break;
    case PROP_OUTPUT:
      g_free (self->output);
      self->output = g_value_dup_string (value);
      break;
    case PROP_SIZE:
      self->size = g_value_get_int (value);
      break;
    default:
      G_OBJECT_WARN_INVALID_PROPERTY_ID (object, id, pspec);
  }
  GST_OBJECT_UNLOCK (self);
}

static void
gst_cnn_embed_get_property (
    GObject *object, guint id, GValue *value, GParamSpec *pspec)
{
  GstCnnEmbed *self = GST_CNN_EMBED (object);

  GST_OBJECT_LOCK (self);
  switch (id) {
    case PROP_NETWORK:
      g_value_set_string (value, self->network_name);
      break;
    case PROP_REGIONS:
      g_value_set_enum (value, self->regions);
      break;
    case PROP_THREADS:
      g_value_set_uint (value, self->threads);
      break;
    case PROP_OUTPUT:
      g_value_set_string (value, self->output);
      break;
    case PROP_SIZE:
      g_value_set_int (value, self->size);
      break;
    default:
      G_OBJECT_WARN_INVALID_PROPERTY_ID (object, id, pspec);
  }
  GST_OBJECT_UNLOCK (self);
}

static void
gst_cnn_embed_finalize (GObject *object)
{
  GstCnnEmbed *self = GST_CNN_EMBED (object);

  g_free (self->network_name);
  g_free (self->output);
  g_mutex_clear (&self->lock);
  G_OBJECT_CLASS (gst_cnn_embed_parent_class)->finalize (object);
}

static void
install_properties (GObjectClass *object_class)
{
  const GParamFlags flags =
      G_PARAM_READWRITE | G_PARAM_STATIC_STRINGS | GST_PARAM_MUTABLE_READY;

  g_object_class_install_property (object_class, PROP_NETWORK,
      g_param_spec_string ("network", "Network",
          "A name from \"gst-novelty network list\", or the path of an ONNX "
          "file (NULL = " NOVELTY_GRID_NETWORK
          " for the grid, " NOVELTY_CANDIDATES_NETWORK " for candidates)",
          NULL, flags));
  g_object_class_install_property (object_class, PROP_REGIONS,
      g_param_spec_enum ("regions", "Regions", "Which regions to describe",
          GST_TYPE_CNN_EMBED_REGIONS, DEFAULT_REGIONS, flags));
  g_object_class_install_property (object_class, PROP_THREADS,
      g_param_spec_uint ("threads", "Threads",
          "How many threads run the network (0 = one for each core)", 0, 256,
          DEFAULT_THREADS, flags));
  g_object_class_install_property (object_class, PROP_OUTPUT,
      g_param_spec_string ("output", "Output",
          "The name of the network's output to use (NULL = automatic)", NULL,
          flags));
  g_object_class_install_property (object_class, PROP_SIZE,
      g_param_spec_int ("size", "Size",
          "Width in pixels at which the network sees a frame or a candidate, "
          "unless it has a fixed one (0 = automatic)",
          0, 2048, 0, flags));
  gst_type_mark_as_plugin_api (GST_TYPE_CNN_EMBED_REGIONS, 0);
}

static void
gst_cnn_embed_class_init (GstCnnEmbedClass *klass)
{
  GObjectClass *object_class = G_OBJECT_CLASS (klass);
  GstElementClass *element_class = GST_ELEMENT_CLASS (klass);
  GstBaseTransformClass *trans_class = GST_BASE_TRANSFORM_CLASS (klass);
  g_autoptr (GstCaps) caps =
      gst_caps_from_string (GST_VIDEO_CAPS_MAKE (NOVELTY_SHRINK_FORMATS));

  object_class->set_property = gst_cnn_embed_set_property;
  object_class->get_property = gst_cnn_embed_get_property;
  object_class->finalize = gst_cnn_embed_finalize;
  install_properties (object_class);

  gst_element_class_set_static_metadata (element_class, "Network embedding",
      "Filter/Analyzer/Video", "Describes regions with an ONNX network",
      "The gst-novelty authors");
  gst_element_class_add_pad_template (element_class,
      gst_pad_template_new ("sink", GST_PAD_SINK, GST_PAD_ALWAYS, caps));
  gst_element_class_add_pad_template (element_class,
      gst_pad_template_new ("src", GST_PAD_SRC, GST_PAD_ALWAYS, caps));

  trans_class->start = gst_cnn_embed_start;
  trans_class->stop = gst_cnn_embed_stop;
  trans_class->set_caps = gst_cnn_embed_set_caps;
  trans_class->query = gst_cnn_embed_query;
  trans_class->transform_ip = gst_cnn_embed_transform_ip;
}

static void
gst_cnn_embed_init (GstCnnEmbed *self)
{
  self->regions = DEFAULT_REGIONS;
  self->threads = DEFAULT_THREADS;
  g_mutex_init (&self->lock);
}
