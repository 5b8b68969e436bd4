/* SPDX-License-Identifier: LGPL-2.1-or-later */

/**
 * SECTION:element-saliencymap
 * @title: saliencymap
 *
 * Shrinks each frame for the elements after it, and attaches the
 * #GstNoveltyMeta that they add to. The video passes untouched.
 *
 * It computes the Itti-Koch saliency map and its ten most salient points only
 * if an element downstream or a property asks for them.
 *
 * ## Example launch line
 * |[
 * gst-launch-1.0 v4l2src ! saliencymap ! hsihistogram ! gwrnovelty ! fakesink
 * ]|
 */

#include "gstsaliencymap.h"
#include "salientregions.h"
#include "vision/saliency.h"
#include "vision/shrink.h"

GST_DEBUG_CATEGORY_STATIC (saliency_map_debug);
#define GST_CAT_DEFAULT saliency_map_debug

#define DEFAULT_WIDTH 160
/* Bounds the memory that caps can make the element allocate. */
#define SIDES "(int) [ 1, 32768 ]"
#define CAPS \
  "video/x-raw, format = (string) " NOVELTY_SHRINK_FORMATS ", width = " SIDES \
  ", height = " SIDES ", framerate = " GST_VIDEO_FPS_RANGE

enum
{
  PROP_WIDTH = 1,
  PROP_ATTACH_REGIONS,
  PROP_ATTACH_MAP,
};

struct _GstSaliencyMap
{
  GstBaseTransform parent;

  /* Under the object lock. */
  gint width;
  gboolean attach_regions, attach_map;
  gboolean ask_downstream;

  /* The streaming thread's. */
  GstVideoInfo info;
  gint picture_width, picture_height;
  NoveltyShrink *shrink;
  NoveltySaliency *saliency;
  GstBufferPool *pool;
  GstNoveltyExtras requested;
};

G_DEFINE_TYPE (GstSaliencyMap, gst_saliency_map, GST_TYPE_BASE_TRANSFORM);
GST_ELEMENT_REGISTER_DEFINE (
    saliencymap, "saliencymap", GST_RANK_NONE, GST_TYPE_SALIENCY_MAP);

static gboolean
gst_saliency_map_stop (GstBaseTransform *trans)
{
  GstSaliencyMap *self = GST_SALIENCY_MAP (trans);

  if (self->pool)
    gst_buffer_pool_set_active (self->pool, FALSE);
  gst_clear_object (&self->pool);
  g_clear_pointer (&self->shrink, novelty_shrink_free);
  g_clear_pointer (&self->saliency, novelty_saliency_free);
  return TRUE;
}

static gboolean
gst_saliency_map_set_caps (
    GstBaseTransform *trans, GstCaps *incaps, GstCaps *outcaps)
{
  GstSaliencyMap *self = GST_SALIENCY_MAP (trans);

  gst_saliency_map_stop (trans);
  if (!gst_video_info_from_caps (&self->info, incaps))
    return FALSE;

  GST_OBJECT_LOCK (self);
  self->picture_width = self->width;
  self->ask_downstream = TRUE;
  GST_OBJECT_UNLOCK (self);
  self->picture_height =
      novelty_shrink_height (&self->info, self->picture_width);
  GST_INFO_OBJECT (
      self, "analysing at %dx%d", self->picture_width, self->picture_height);

  self->shrink = novelty_shrink_new (&self->info, self->picture_width);
  self->pool =
      novelty_picture_pool_new (self->picture_width, self->picture_height);
  return self->pool != NULL;
}

static gboolean
gst_saliency_map_propose_allocation (
    GstBaseTransform *trans, GstQuery *decide_query, GstQuery *query)
{
  gboolean answered = GST_BASE_TRANSFORM_CLASS (gst_saliency_map_parent_class)
                          ->propose_allocation (trans, decide_query, query);
  guint index;

  /* Regions are in the pixels of the caps, so upstream must really crop. */
  while (gst_query_find_allocation_meta (
      query, GST_VIDEO_CROP_META_API_TYPE, &index))
    gst_query_remove_nth_allocation_meta (query, index);
  return answered;
}

static gboolean
gst_saliency_map_src_event (GstBaseTransform *trans, GstEvent *event)
{
  GstSaliencyMap *self = GST_SALIENCY_MAP (trans);

  if (GST_EVENT_TYPE (event) == GST_EVENT_RECONFIGURE) {
    GST_OBJECT_LOCK (self);
    self->ask_downstream = TRUE;
    GST_OBJECT_UNLOCK (self);
  }
  return GST_BASE_TRANSFORM_CLASS (gst_saliency_map_parent_class)
      ->src_event (trans, event);
}

static GstNoveltyExtras
get_wanted_extras (GstSaliencyMap *self)
{
  /* Cleared before asking, so that a change during the query is not lost. */
  GST_OBJECT_LOCK (self);
  gboolean ask = self->ask_downstream;
  GstNoveltyExtras by_property =
      (self->attach_regions ? GST_NOVELTY_EXTRA_SALIENT : 0) |
      (self->attach_map ? GST_NOVELTY_EXTRA_SALIENCY_MAP : 0);
  self->ask_downstream = FALSE;
  GST_OBJECT_UNLOCK (self);

  if (ask) {
    self->requested =
        gst_novelty_query_extras (GST_BASE_TRANSFORM_SRC_PAD (self));
    GST_DEBUG_OBJECT (self, "downstream wants extras 0x%x", self->requested);
  }
  return self->requested | by_property;
}

static void
add_extras (GstSaliencyMap *self, const NoveltyPicture *picture,
    const GstMapInfo *map, GstNoveltyMeta *meta)
{
  GstNoveltyExtras wanted = get_wanted_extras (self);
  gboolean objects = (wanted & GST_NOVELTY_EXTRA_CANDIDATES) != 0;
  gboolean regions = objects || (wanted & GST_NOVELTY_EXTRA_SALIENT) != 0;
  gboolean heat = (wanted & GST_NOVELTY_EXTRA_SALIENCY_MAP) != 0;
  NoveltyPatches *patches = novelty_pyramid_get_patches (map);

  if (!regions && !heat)
    return;

  if (!self->saliency)
    self->saliency = novelty_saliency_new (picture->width, picture->height);
  novelty_saliency_run (self->saliency, picture, regions ? patches : NULL,
      heat ? novelty_pyramid_get_heat (map) : NULL);
  novelty_set_salient_regions (meta, patches, picture, &self->info);
  if (objects)
    novelty_set_salient_candidates (meta, patches, picture, &self->info);
  if (heat)
    meta->saliency_map = (GstNoveltyMap){
      .width = picture->width / NOVELTY_MAP_STEP,
      .height = picture->height / NOVELTY_MAP_STEP,
      .values = novelty_pyramid_share_heat (meta->pyramid),
    };
}

static GstFlowReturn
analyse (GstSaliencyMap *self, const GstVideoFrame *frame, GstNoveltyMeta *meta)
{
  NoveltyPicture picture = {
    .width = self->picture_width,
    .height = self->picture_height,
  };
  GstMapInfo map;
  GstFlowReturn flow =
      gst_buffer_pool_acquire_buffer (self->pool, &meta->pyramid, NULL);

  if (flow != GST_FLOW_OK)
    return flow;
  if (!novelty_picture_map_new (&picture, meta->pyramid, &map)) {
    GST_ELEMENT_ERROR (
        self, RESOURCE, FAILED, (NULL), ("Could not map the shrunk picture"));
    return GST_FLOW_ERROR;
  }

  novelty_shrink_run (self->shrink, frame, &picture);
  add_extras (self, &picture, &map, meta);
  gst_buffer_unmap (meta->pyramid, &map);
  return GST_FLOW_OK;
}

static GstFlowReturn
gst_saliency_map_transform_ip (GstBaseTransform *trans, GstBuffer *buffer)
{
  GstSaliencyMap *self = GST_SALIENCY_MAP (trans);
  GstVideoFrame frame;

  /* A reference would make the buffer read-only, and it needs a meta. */
  if (!gst_video_frame_map (&frame, &self->info, buffer,
          GST_MAP_READ | GST_VIDEO_FRAME_MAP_FLAG_NO_REF)) {
    GST_ELEMENT_ERROR (self, STREAM, FORMAT, ("Could not read a video frame."),
        ("%" GST_PTR_FORMAT " does not match the caps", buffer));
    return GST_FLOW_ERROR;
  }

  GstFlowReturn flow =
      analyse (self, &frame, gst_buffer_add_novelty_meta (buffer));

  gst_video_frame_unmap (&frame);
  return flow;
}

static void
gst_saliency_map_set_property (
    GObject *object, guint id, const GValue *value, GParamSpec *pspec)
{
  GstSaliencyMap *self = GST_SALIENCY_MAP (object);

  GST_OBJECT_LOCK (self);
  switch (id) {
    case PROP_WIDTH:
      self->width =
          GST_ROUND_DOWN_N (g_value_get_int (value) + NOVELTY_PICTURE_STEP / 2,
              NOVELTY_PICTURE_STEP);
      break;
    case PROP_ATTACH_REGIONS:
      self->attach_regions = g_value_get_boolean (value);
      break;
    case PROP_ATTACH_MAP:
      self->attach_map = g_value_get_boolean (value);
      break;
    default:
      G_OBJECT_WARN_INVALID_PROPERTY_ID (object, id, pspec);
  }
  GST_OBJECT_UNLOCK (self);
}

static void
gst_saliency_map_get_property (
    GObject *object, guint id, GValue *value, GParamSpec *pspec)
{
  GstSaliencyMap *self = GST_SALIENCY_MAP (object);

  GST_OBJECT_LOCK (self);
  switch (id) {
    case PROP_WIDTH:
      g_value_set_int (value, self->width);
      break;
    case PROP_ATTACH_REGIONS:
      g_value_set_boolean (value, self->attach_regions);
      break;
    case PROP_ATTACH_MAP:
      g_value_set_boolean (value, self->attach_map);
      break;
    default:
      G_OBJECT_WARN_INVALID_PROPERTY_ID (object, id, pspec);
  }
  GST_OBJECT_UNLOCK (self);
}

static void
gst_saliency_map_class_init (GstSaliencyMapClass *klass)
{
  GObjectClass *object_class = G_OBJECT_CLASS (klass);
  GstElementClass *element_class = GST_ELEMENT_CLASS (klass);
  GstBaseTransformClass *trans_class = GST_BASE_TRANSFORM_CLASS (klass);
  g_autoptr (GstCaps) caps = gst_caps_from_string (CAPS);

  GST_DEBUG_CATEGORY_INIT (saliency_map_debug, "saliencymap", 0, "saliencymap");

  object_class->set_property = gst_saliency_map_set_property;
  object_class->get_property = gst_saliency_map_get_property;
  g_object_class_install_property (object_class, PROP_WIDTH,
      g_param_spec_int ("width", "Width",
          "Width at which frames are analysed, rounded to a multiple of 8; "
          "the height follows the display aspect ratio",
          64, 1280, DEFAULT_WIDTH,
          G_PARAM_READWRITE | G_PARAM_STATIC_STRINGS |
              GST_PARAM_MUTABLE_READY));
  g_object_class_install_property (object_class, PROP_ATTACH_REGIONS,
      g_param_spec_boolean ("attach-regions", "Attach regions",
          "Put the salient regions in the meta even if no element asks for "
          "them",
          FALSE,
          G_PARAM_READWRITE | G_PARAM_STATIC_STRINGS |
              GST_PARAM_MUTABLE_PLAYING));
  g_object_class_install_property (object_class, PROP_ATTACH_MAP,
      g_param_spec_boolean ("attach-map", "Attach map",
          "Put the saliency map in the meta even if no element asks for it",
          FALSE,
          G_PARAM_READWRITE | G_PARAM_STATIC_STRINGS |
              GST_PARAM_MUTABLE_PLAYING));

  gst_element_class_set_static_metadata (element_class, "Saliency map",
      "Filter/Analyzer/Video",
      "Shrinks frames for analysis and finds their most salient points",
      "The gst-novelty authors");
  gst_element_class_add_pad_template (element_class,
      gst_pad_template_new ("sink", GST_PAD_SINK, GST_PAD_ALWAYS, caps));
  gst_element_class_add_pad_template (element_class,
      gst_pad_template_new ("src", GST_PAD_SRC, GST_PAD_ALWAYS, caps));

  trans_class->stop = gst_saliency_map_stop;
  trans_class->set_caps = gst_saliency_map_set_caps;
  trans_class->propose_allocation = gst_saliency_map_propose_allocation;
  trans_class->src_event = gst_saliency_map_src_event;
  trans_class->transform_ip = gst_saliency_map_transform_ip;
}

static void
gst_saliency_map_init (GstSaliencyMap *self)
{
  self->width = DEFAULT_WIDTH;
}
