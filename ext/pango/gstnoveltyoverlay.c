/* SPDX-License-Identifier: LGPL-2.1-or-later */

/**
 * SECTION:element-novelty-overlay
 * @title: novelty-overlay
 *
 * Draws the #GstNoveltyMeta of each frame on that frame: labelled boxes, the
 * detector's state, a trace of recent scores and, on request, a heat map.
 *
 * ## Example launch line
 * |[
 * gst-launch-1.0 v4l2src ! saliencymap ! hsihistogram ! gwrnovelty ! \
 *     novelty-overlay heat-map=novelty ! videoconvert ! autovideosink
 * ]|
 */

#include "gstnoveltyoverlay.h"

#include "painter.h"
#include "pixel-layout.h"
#include "require-meta.h"

typedef enum
{
  HEAT_MAP_NONE = 0,
  HEAT_MAP_SALIENCY,
  HEAT_MAP_NOVELTY,
} GstNoveltyHeatMap;

typedef struct
{
  GstNoveltyHeatMap heat_map;
  gboolean show_candidates, show_salient, show_state, show_trace;
  gdouble trace_time;
} Settings;

struct _GstNoveltyOverlay
{
  GstVideoFilter parent;

  /* Under the object lock. */
  Settings settings;

  /* Streaming thread only. */
  Painter *painter;
  Trace trace;
  gdouble trace_time;
};

enum
{
  PROP_HEAT_MAP = 1,
  PROP_SHOW_CANDIDATES,
  PROP_SHOW_SALIENT,
  PROP_SHOW_STATE,
  PROP_SHOW_TRACE,
  PROP_TRACE_TIME,
};

#define OVERLAY_CAPS \
  GST_STATIC_CAPS (GST_VIDEO_CAPS_MAKE (PIXEL_LAYOUT_FORMATS))

static GstStaticPadTemplate sink_template = GST_STATIC_PAD_TEMPLATE (
    "sink", GST_PAD_SINK, GST_PAD_ALWAYS, OVERLAY_CAPS);
static GstStaticPadTemplate src_template =
    GST_STATIC_PAD_TEMPLATE ("src", GST_PAD_SRC, GST_PAD_ALWAYS, OVERLAY_CAPS);

G_DEFINE_TYPE (GstNoveltyOverlay, gst_novelty_overlay, GST_TYPE_VIDEO_FILTER);
GST_ELEMENT_REGISTER_DEFINE (novelty_overlay, "novelty-overlay", GST_RANK_NONE,
    GST_TYPE_NOVELTY_OVERLAY);

static const GEnumValue heat_maps[] = {
  { HEAT_MAP_NONE, "No heat map", "none" },
  { HEAT_MAP_SALIENCY, "What draws attention", "saliency" },
  { HEAT_MAP_NOVELTY, "How unusual each part is", "novelty" },
  { 0, NULL, NULL },
};

static Settings
get_settings (GstNoveltyOverlay *self)
{
  GST_OBJECT_LOCK (self);
  Settings settings = self->settings;
  GST_OBJECT_UNLOCK (self);

  return settings;
}

static GstNoveltyExtras
extras_for (Settings settings)
{
  return (settings.show_salient ? GST_NOVELTY_EXTRA_SALIENT : 0) |
      (settings.heat_map == HEAT_MAP_SALIENCY ? GST_NOVELTY_EXTRA_SALIENCY_MAP
                                              : 0) |
      (settings.heat_map == HEAT_MAP_NOVELTY ? GST_NOVELTY_EXTRA_NOVELTY_MAP
                                             : 0);
}

static void
gst_novelty_overlay_set_property (
    GObject *object, guint id, const GValue *value, GParamSpec *pspec)
{
  GstNoveltyOverlay *self = GST_NOVELTY_OVERLAY (object);
  Settings *settings = &self->settings;

  GST_OBJECT_LOCK (self);
  GstNoveltyExtras before = extras_for (*settings);

  switch (id) {
    case PROP_HEAT_MAP:
      settings->heat_map = g_value_get_enum (value);
      break;
    case PROP_SHOW_CANDIDATES:
      settings->show_candidates = g_value_get_boolean (value);
      break;
    case PROP_SHOW_SALIENT:
      settings->show_salient = g_value_get_boolean (value);
      break;
    case PROP_SHOW_STATE:
      settings->show_state = g_value_get_boolean (value);
      break;
    case PROP_SHOW_TRACE:
      settings->show_trace = g_value_get_boolean (value);
      break;
    case PROP_TRACE_TIME:
      settings->trace_time = g_value_get_double (value);
      break;
    default:
      G_OBJECT_WARN_INVALID_PROPERTY_ID (object, id, pspec);
  }

  gboolean wants_other_extras = extras_for (*settings) != before;
  GST_OBJECT_UNLOCK (self);

  if (wants_other_extras)
    gst_base_transform_reconfigure_sink (GST_BASE_TRANSFORM (self));
}

static void
gst_novelty_overlay_get_property (
    GObject *object, guint id, GValue *value, GParamSpec *pspec)
{
  Settings settings = get_settings (GST_NOVELTY_OVERLAY (object));

  switch (id) {
    case PROP_HEAT_MAP:
      g_value_set_enum (value, settings.heat_map);
      break;
    case PROP_SHOW_CANDIDATES:
      g_value_set_boolean (value, settings.show_candidates);
      break;
    case PROP_SHOW_SALIENT:
      g_value_set_boolean (value, settings.show_salient);
      break;
    case PROP_SHOW_STATE:
      g_value_set_boolean (value, settings.show_state);
      break;
    case PROP_SHOW_TRACE:
      g_value_set_boolean (value, settings.show_trace);
      break;
    case PROP_TRACE_TIME:
      g_value_set_double (value, settings.trace_time);
      break;
    default:
      G_OBJECT_WARN_INVALID_PROPERTY_ID (object, id, pspec);
  }
}

static gboolean
gst_novelty_overlay_query (
    GstBaseTransform *transform, GstPadDirection direction, GstQuery *query)
{
  if (direction == GST_PAD_SINK)
    gst_novelty_query_request_extras (
        query, extras_for (get_settings (GST_NOVELTY_OVERLAY (transform))));

  return GST_BASE_TRANSFORM_CLASS (gst_novelty_overlay_parent_class)
      ->query (transform, direction, query);
}

static gboolean
gst_novelty_overlay_propose_allocation (
    GstBaseTransform *transform, GstQuery *decide_query, GstQuery *query)
{
  guint index;

  if (!GST_BASE_TRANSFORM_CLASS (gst_novelty_overlay_parent_class)
           ->propose_allocation (transform, decide_query, query))
    return FALSE;

  /* A crop left to the sink would cut through what is drawn. */
  while (gst_query_find_allocation_meta (
      query, GST_VIDEO_CROP_META_API_TYPE, &index))
    gst_query_remove_nth_allocation_meta (query, index);
  return TRUE;
}

static gboolean
gst_novelty_overlay_set_info (GstVideoFilter *filter, GstCaps *in_caps,
    GstVideoInfo *in_info, GstCaps *out_caps, GstVideoInfo *out_info)
{
  GstNoveltyOverlay *self = GST_NOVELTY_OVERLAY (filter);

  g_clear_pointer (&self->painter, painter_free);
  self->painter = painter_new (in_info);
  return TRUE;
}

static gboolean
gst_novelty_overlay_stop (GstBaseTransform *transform)
{
  GstNoveltyOverlay *self = GST_NOVELTY_OVERLAY (transform);

  g_clear_pointer (&self->painter, painter_free);
  self->trace = (Trace){ 0 };
  return TRUE;
}

static void
update_trace (GstNoveltyOverlay *self, const GstNoveltyMeta *meta,
    GstClockTime pts, gdouble trace_time)
{
  GstClockTime running_time = gst_segment_to_running_time (
      &GST_BASE_TRANSFORM (self)->segment, GST_FORMAT_TIME, pts);

  if (trace_time != self->trace_time)
    self->trace = (Trace){ 0 };
  self->trace_time = trace_time;
  trace_add (&self->trace, (TraceColumn){ meta->state, meta->score },
      running_time, (GstClockTime) (trace_time * GST_SECOND));
}

static GstFlowReturn
gst_novelty_overlay_transform_frame_ip (
    GstVideoFilter *filter, GstVideoFrame *frame)
{
  GstNoveltyOverlay *self = GST_NOVELTY_OVERLAY (filter);
  Painter *painter = self->painter;
  Settings settings = get_settings (self);
  const GstNoveltyMeta *meta =
      require_novelty_meta (GST_ELEMENT (self), frame->buffer);

  if (!meta)
    return GST_FLOW_ERROR;

  update_trace (
      self, meta, GST_BUFFER_PTS (frame->buffer), settings.trace_time);

  painter_begin (painter, frame);
  if (settings.heat_map == HEAT_MAP_SALIENCY)
    painter_draw_heat_map (painter, &meta->saliency_map);
  if (settings.heat_map == HEAT_MAP_NOVELTY)
    painter_draw_heat_map (painter, &meta->novelty_map);
  if (settings.show_salient)
    painter_draw_salient (painter, meta->salient);
  if (settings.show_candidates)
    painter_draw_candidates (painter, meta->regions);
  if (settings.show_trace && meta->state != GST_NOVELTY_STATE_UNSCORED)
    painter_draw_trace (painter, &self->trace);
  /* A search needs no detector, so its absence is no news there. */
  if (settings.show_state &&
      !(meta->state == GST_NOVELTY_STATE_UNSCORED &&
          meta->descriptors.layout == GST_NOVELTY_LAYOUT_CANDIDATES))
    painter_draw_state (painter, meta->state, meta->familiarity);
  painter_draw_novel (painter, meta->regions);
  painter_draw_arms (painter, meta->arms);
  return GST_FLOW_OK;
}

static void
install_properties (GObjectClass *object_class)
{
  const GParamFlags flags = G_PARAM_READWRITE | G_PARAM_CONSTRUCT |
      G_PARAM_STATIC_STRINGS | GST_PARAM_MUTABLE_PLAYING;
  GType heat_map_type = g_enum_register_static ("GstNoveltyHeatMap", heat_maps);

  gst_type_mark_as_plugin_api (heat_map_type, 0);
  g_object_class_install_property (object_class, PROP_HEAT_MAP,
      g_param_spec_enum ("heat-map", "Heat map",
          "Which map to lay over the picture; upstream computes it on request",
          heat_map_type, HEAT_MAP_NONE, flags));
  g_object_class_install_property (object_class, PROP_SHOW_CANDIDATES,
      g_param_spec_boolean ("show-candidates", "Show candidates",
          "Outline the best regions that are not novel", FALSE, flags));
  g_object_class_install_property (object_class, PROP_SHOW_SALIENT,
      g_param_spec_boolean ("show-salient", "Show salient patches",
          "Outline the patches round the most salient points", FALSE, flags));
  g_object_class_install_property (object_class, PROP_SHOW_STATE,
      g_param_spec_boolean ("show-state", "Show state",
          "Say what the detector is doing, and warn when it cannot look", TRUE,
          flags));
  g_object_class_install_property (object_class, PROP_SHOW_TRACE,
      g_param_spec_boolean ("show-trace", "Show trace",
          "Plot the recent scores against the threshold", TRUE, flags));
  g_object_class_install_property (object_class, PROP_TRACE_TIME,
      g_param_spec_double ("trace-time", "Trace time",
          "How far back the trace goes, in seconds", 0.1, 86400, 10, flags));
}

static void
gst_novelty_overlay_class_init (GstNoveltyOverlayClass *klass)
{
  GObjectClass *object_class = G_OBJECT_CLASS (klass);
  GstElementClass *element_class = GST_ELEMENT_CLASS (klass);
  GstBaseTransformClass *transform_class = GST_BASE_TRANSFORM_CLASS (klass);
  GstVideoFilterClass *filter_class = GST_VIDEO_FILTER_CLASS (klass);

  object_class->set_property = gst_novelty_overlay_set_property;
  object_class->get_property = gst_novelty_overlay_get_property;
  install_properties (object_class);

  gst_element_class_set_static_metadata (element_class, "Novelty overlay",
      "Filter/Editor/Video",
      "Draws boxes, the state, a trace and a heat map of the novelty results",
      "The gst-novelty authors");
  gst_element_class_add_static_pad_template (element_class, &sink_template);
  gst_element_class_add_static_pad_template (element_class, &src_template);

  transform_class->query = GST_DEBUG_FUNCPTR (gst_novelty_overlay_query);
  transform_class->propose_allocation =
      GST_DEBUG_FUNCPTR (gst_novelty_overlay_propose_allocation);
  transform_class->stop = GST_DEBUG_FUNCPTR (gst_novelty_overlay_stop);
  filter_class->set_info = GST_DEBUG_FUNCPTR (gst_novelty_overlay_set_info);
  filter_class->transform_frame_ip =
      GST_DEBUG_FUNCPTR (gst_novelty_overlay_transform_frame_ip);
}

static void
gst_novelty_overlay_init (GstNoveltyOverlay *self)
{
  /* A dropped frame would be missing from a log or a recording downstream. */
  gst_base_transform_set_qos_enabled (GST_BASE_TRANSFORM (self), FALSE);
}
