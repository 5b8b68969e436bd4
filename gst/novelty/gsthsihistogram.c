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
#include "salientregions.h"
#include "vision/colours.h"
#include "vision/grid.h"
#include "vision/hue.h"
#include "vision/saliency.h"

typedef enum
{
  GST_HSI_HISTOGRAM_REGIONS_GRID,
  GST_HSI_HISTOGRAM_REGIONS_SALIENT,
  GST_HSI_HISTOGRAM_REGIONS_CANDIDATES,
} GstHsiHistogramRegions;

#define DEFAULT_REGIONS GST_HSI_HISTOGRAM_REGIONS_GRID
#define CANDIDATE_SIDE (2 * GST_NOVELTY_THUMBNAIL_SIDE)

enum
{
  PROP_REGIONS = 1,
};

struct _GstHsiHistogram
{
  GstBaseTransform parent;

  /* Under the object lock. */
  GstHsiHistogramRegions regions;

  /* The streaming thread's. */
  GstVideoInfo info;
  NoveltyGrid *grid;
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
    { GST_HSI_HISTOGRAM_REGIONS_CANDIDATES,
        "A colour histogram and a thumbnail of each candidate, for "
        "banditselect",
        "candidates" },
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
  guint columns = picture->width / NOVELTY_GRID_CELL,
        rows = picture->height / NOVELTY_GRID_CELL;
  gsize cells = (gsize) columns * rows;
  guint8 *values = g_malloc (cells * NOVELTY_GRID_CHANNELS),
         *objectness = g_malloc (cells);
  gchar signature[64];

  if (self->grid && !novelty_grid_fits (self->grid, picture))
    g_clear_pointer (&self->grid, novelty_grid_free);
  if (!self->grid)
    self->grid = novelty_grid_new (picture->width, picture->height);
  novelty_grid_describe (self->grid, picture, values, objectness);

  g_snprintf (signature, sizeof signature,
      "hsihistogram regions=grid channels=%d width=%d", NOVELTY_GRID_CHANNELS,
      picture->width);
  meta->descriptors = (GstNoveltyDescriptors){
    .signature = g_intern_string (signature),
    .layout = GST_NOVELTY_LAYOUT_GRID,
    .columns = columns,
    .rows = rows,
    .length = NOVELTY_GRID_CHANNELS,
    .values = g_bytes_new_take (values, cells * NOVELTY_GRID_CHANNELS),
    .objectness = g_bytes_new_take (objectness, cells),
  };
}

static void
describe_salient (GstHsiHistogram *self, const NoveltyPicture *picture,
    const GstMapInfo *map, GstNoveltyMeta *meta)
{
  NoveltyPatches patches = *novelty_pyramid_get_patches (map);

  /* The frame was already in a queue when this element was linked. */
  if (patches.count == 0) {
    g_autoptr (NoveltySaliency) saliency =
        novelty_saliency_new (picture->width, picture->height);

    novelty_saliency_run (saliency, picture, &patches, NULL);
    novelty_set_salient_regions (meta, &patches, picture, &self->info);
  }

  gsize length = (gsize) patches.count * NOVELTY_HUE_BINS;
  gfloat *bins = g_new (gfloat, length);
  gchar signature[64];

  for (gssize i = 0; i < patches.count; i++)
    novelty_hue_histogram (
        bins + i * NOVELTY_HUE_BINS, picture, &patches.patch[i]);
  g_snprintf (signature, sizeof signature,
      "hsihistogram regions=salient bins=%d patch=%d width=%d",
      NOVELTY_HUE_BINS, NOVELTY_PATCH_SIZE, picture->width);
  meta->descriptors = (GstNoveltyDescriptors){
    .signature = g_intern_string (signature),
    .layout = GST_NOVELTY_LAYOUT_SALIENT,
    .columns = patches.count,
    .rows = 1,
    .length = NOVELTY_HUE_BINS,
    .values = g_bytes_new_take (bins, length * sizeof *bins),
  };
}

static gboolean
describe_colours (
    gpointer unused, const guint8 *rgb, gfloat *values, GError **error)
{
  novelty_colour_histogram (values, rgb, CANDIDATE_SIDE);
  return TRUE;
}

static GstNoveltyDescriber
get_describer (void)
{
  return (GstNoveltyDescriber){
    .signature = g_intern_static_string ("hsihistogram regions=candidates"),
    .layout = GST_NOVELTY_LAYOUT_CANDIDATES,
    .side = CANDIDATE_SIDE,
    .length = NOVELTY_COLOUR_BINS,
    .describe = describe_colours,
  };
}

static GstFlowReturn
describe_candidates (GstHsiHistogram *self, GstBuffer *buffer)
{
  GstNoveltyDescriber describer = get_describer ();
  g_autoptr (GError) error = NULL;

  if (gst_novelty_describer_describe (&describer, buffer, &self->info, &error))
    return GST_FLOW_OK;
  GST_ELEMENT_ERROR (self, STREAM, FORMAT, ("%s", error->message), (NULL));
  return GST_FLOW_ERROR;
}

static gboolean
gst_hsi_histogram_stop (GstBaseTransform *trans)
{
  g_clear_pointer (&GST_HSI_HISTOGRAM (trans)->grid, novelty_grid_free);
  return TRUE;
}

static gboolean
gst_hsi_histogram_set_caps (
    GstBaseTransform *trans, GstCaps *incaps, GstCaps *outcaps)
{
  return gst_video_info_from_caps (&GST_HSI_HISTOGRAM (trans)->info, incaps);
}

static gboolean
gst_hsi_histogram_query (
    GstBaseTransform *trans, GstPadDirection direction, GstQuery *query)
{
  GstHsiHistogramRegions regions = get_regions (GST_HSI_HISTOGRAM (trans));
  GstNoveltyDescriber describer = get_describer ();

  if (regions == GST_HSI_HISTOGRAM_REGIONS_CANDIDATES &&
      gst_novelty_describer_answer (&describer, query))
    return TRUE;
  if (direction == GST_PAD_SINK && regions == GST_HSI_HISTOGRAM_REGIONS_SALIENT)
    gst_novelty_query_request_extras (query, GST_NOVELTY_EXTRA_SALIENT);
  return GST_BASE_TRANSFORM_CLASS (gst_hsi_histogram_parent_class)
      ->query (trans, direction, query);
}

static GstFlowReturn
gst_hsi_histogram_transform_ip (GstBaseTransform *trans, GstBuffer *buffer)
{
  GstHsiHistogram *self = GST_HSI_HISTOGRAM (trans);
  GstNoveltyMeta *meta = gst_buffer_get_novelty_meta (buffer);
  NoveltyPicture picture;
  GstMapInfo map;

  if (get_regions (self) == GST_HSI_HISTOGRAM_REGIONS_CANDIDATES)
    return describe_candidates (self, buffer);
  if (!meta || !novelty_picture_map (&picture, meta->pyramid, &map)) {
    GST_ELEMENT_ERROR (self, STREAM, FAILED,
        ("hsihistogram needs a saliencymap element upstream."),
        ("There is none, or an element in between dropped its meta"));
    return GST_FLOW_ERROR;
  }

  g_clear_pointer (&meta->descriptors.values, g_bytes_unref);
  g_clear_pointer (&meta->descriptors.objectness, g_bytes_unref);
  if (get_regions (self) == GST_HSI_HISTOGRAM_REGIONS_GRID)
    describe_grid (self, &picture, meta);
  else
    describe_salient (self, &picture, &map, meta);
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
      gst_base_transform_reconfigure_sink (GST_BASE_TRANSFORM (self));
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
  /* Any format will do: candidates are converted, the rest is in the meta. */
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

  trans_class->stop = gst_hsi_histogram_stop;
  trans_class->set_caps = gst_hsi_histogram_set_caps;
  trans_class->query = gst_hsi_histogram_query;
  trans_class->transform_ip = gst_hsi_histogram_transform_ip;
}

static void
gst_hsi_histogram_init (GstHsiHistogram *self)
{
  self->regions = DEFAULT_REGIONS;
}
