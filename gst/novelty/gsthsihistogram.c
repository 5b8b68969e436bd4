/* SPDX-License-Identifier: LGPL-2.1-or-later */

/**
 * SECTION:element-hsihistogram
 * @title: hsihistogram
 *
 * Describes regions of the picture that saliencymap has shrunk, and adds the
 * descriptors to the #GstNoveltyMeta. The video passes untouched.
 *
 * ## Example launch line
 * |[
 * gst-launch-1.0 v4l2src ! saliencymap ! hsihistogram ! gwrnovelty ! fakesink
 * ]|
 */

#include "gsthsihistogram.h"
#include "vision/pyramid.h"

#include <gst/novelty/novelty.h>
#include <gst/video/video.h>

typedef enum
{
  GST_HSI_HISTOGRAM_REGIONS_GRID,
  GST_HSI_HISTOGRAM_REGIONS_SALIENT,
} GstHsiHistogramRegions;

#define DEFAULT_REGIONS GST_HSI_HISTOGRAM_REGIONS_GRID

enum
{
  PROP_REGIONS = 1,
};

struct _GstHsiHistogram
{
  GstBaseTransform parent;

  /* Under the object lock. */
  GstHsiHistogramRegions regions;
};

G_DEFINE_TYPE (GstHsiHistogram, gst_hsi_histogram, GST_TYPE_BASE_TRANSFORM);
GST_ELEMENT_REGISTER_DEFINE (
    hsihistogram, "hsihistogram", GST_RANK_NONE, GST_TYPE_HSI_HISTOGRAM);

#define GST_TYPE_HSI_HISTOGRAM_REGIONS (gst_hsi_histogram_regions_get_type ())
static GType
gst_hsi_histogram_regions_get_type (void)
{
  static gsize type;
  static const GEnumValue values[] = {
    { GST_HSI_HISTOGRAM_REGIONS_GRID,
        "Colour, intensity and orientation in every cell of a grid", "grid" },
    { GST_HSI_HISTOGRAM_REGIONS_SALIENT,
        "A hue histogram round each salient point", "salient" },
    { 0, NULL, NULL },
  };

  if (g_once_init_enter (&type))
    g_once_init_leave (
        &type, g_enum_register_static ("GstHsiHistogramRegions", values));
  return type;
}

static GstHsiHistogramRegions
get_regions (GstHsiHistogram *self)
{
  GST_OBJECT_LOCK (self);
  GstHsiHistogramRegions regions = self->regions;
  GST_OBJECT_UNLOCK (self);

  return regions;
}

static void
describe_grid (
    GstHsiHistogram *self, const NoveltyPicture *picture, GstNoveltyMeta *meta)
{
}

static GstFlowReturn
gst_hsi_histogram_transform_ip (GstBaseTransform *trans, GstBuffer *buffer)
{
  GstHsiHistogram *self = GST_HSI_HISTOGRAM (trans);
  GstNoveltyMeta *meta = gst_buffer_get_novelty_meta (buffer);
  NoveltyPicture picture;
  GstMapInfo map;

  if (!meta || !novelty_picture_map (&picture, meta->pyramid, &map)) {
    GST_ELEMENT_ERROR (self, STREAM, FAILED,
        ("hsihistogram needs a saliencymap element upstream."),
        ("There is none, or an element in between dropped its meta"));
    return GST_FLOW_ERROR;
  }

  g_clear_pointer (&meta->descriptors.values, g_bytes_unref);
  if (get_regions (self) == GST_HSI_HISTOGRAM_REGIONS_GRID)
    describe_grid (self, &picture, meta);
  gst_buffer_unmap (meta->pyramid, &map);
  return GST_FLOW_OK;
}

static void
gst_hsi_histogram_set_property (
    GObject *object, guint id, const GValue *value, GParamSpec *pspec)
{
  GstHsiHistogram *self = GST_HSI_HISTOGRAM (object);

  switch (id) {
    case PROP_REGIONS:
      GST_OBJECT_LOCK (self);
      self->regions = g_value_get_enum (value);
      GST_OBJECT_UNLOCK (self);
      break;
    default:
      G_OBJECT_WARN_INVALID_PROPERTY_ID (object, id, pspec);
  }
}

static void
gst_hsi_histogram_get_property (
    GObject *object, guint id, GValue *value, GParamSpec *pspec)
{
  switch (id) {
    case PROP_REGIONS:
      g_value_set_enum (value, get_regions (GST_HSI_HISTOGRAM (object)));
      break;
    default:
      G_OBJECT_WARN_INVALID_PROPERTY_ID (object, id, pspec);
  }
}

static void
gst_hsi_histogram_class_init (GstHsiHistogramClass *klass)
{
  GObjectClass *object_class = G_OBJECT_CLASS (klass);
  GstElementClass *element_class = GST_ELEMENT_CLASS (klass);
  GstBaseTransformClass *trans_class = GST_BASE_TRANSFORM_CLASS (klass);
  /* Any format will do, as only the meta is read. */
  g_autoptr (GstCaps) caps = gst_caps_new_empty_simple ("video/x-raw");

  object_class->set_property = gst_hsi_histogram_set_property;
  object_class->get_property = gst_hsi_histogram_get_property;
  g_object_class_install_property (object_class, PROP_REGIONS,
      g_param_spec_enum ("regions", "Regions",
          "Which regions to describe, and how", GST_TYPE_HSI_HISTOGRAM_REGIONS,
          DEFAULT_REGIONS,
          G_PARAM_READWRITE | G_PARAM_STATIC_STRINGS |
              GST_PARAM_MUTABLE_READY));
  gst_type_mark_as_plugin_api (GST_TYPE_HSI_HISTOGRAM_REGIONS, 0);

  gst_element_class_set_static_metadata (element_class, "HSI histogram",
      "Filter/Analyzer/Video",
      "Describes regions by their colour, intensity and orientation",
      "The gst-novelty authors");
  gst_element_class_add_pad_template (element_class,
      gst_pad_template_new ("sink", GST_PAD_SINK, GST_PAD_ALWAYS, caps));
  gst_element_class_add_pad_template (element_class,
      gst_pad_template_new ("src", GST_PAD_SRC, GST_PAD_ALWAYS, caps));

  trans_class->transform_ip = gst_hsi_histogram_transform_ip;
}

static void
gst_hsi_histogram_init (GstHsiHistogram *self)
{
  self->regions = DEFAULT_REGIONS;
}
