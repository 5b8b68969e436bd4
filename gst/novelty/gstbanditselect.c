/* SPDX-License-Identifier: LGPL-2.1-or-later */

/**
 * SECTION:element-banditselect
 * @title: banditselect
 *
 * Follows the candidates in the stream as the arms of a bandit, and says which
 * to approach next to find the object in a picture, or to check a map of them.
 * Posts `bandit-select` for each frame of a search, and `bandit-verdict` as
 * things are settled. The video passes untouched.
 *
 * ## Example launch line
 * |[
 * gst-launch-1.0 -m v4l2src ! saliencymap ! hsihistogram regions=candidates !
 * banditselect query=book.jpg ! fakesink
 * ]|
 */

#include "gstbanditselect.h"
#include "banditproperties.h"
#include "messages.h"

#include <gst/novelty/novelty.h>
#include <math.h>

struct _GstBanditSelect
{
  GstBaseTransform parent;

  /* Under the object lock. */
  BanditProperties properties;
  GArray *advice; /* a BanditAdvice for each arm */

  /* The streaming thread's. */
  GstVideoInfo info;
  GstClockTime timestamp, duration;
  gboolean has_detector;
  NoveltyTracks *tracks;
  BanditMission *mission;
};

G_DEFINE_TYPE (GstBanditSelect, gst_bandit_select, GST_TYPE_BASE_TRANSFORM);
GST_ELEMENT_REGISTER_DEFINE (
    banditselect, "banditselect", GST_RANK_NONE, GST_TYPE_BANDIT_SELECT);

#define PARENT_CLASS GST_BASE_TRANSFORM_CLASS (gst_bandit_select_parent_class)

/* Posts and frees @messages, then @error. Returns whether there was none. */
static gboolean
post (GstBanditSelect *self, GPtrArray *messages, GError *error)
{
  for (guint i = 0; i < messages->len; i++)
    novelty_post_timed (GST_BASE_TRANSFORM (self), self->timestamp,
        self->duration, messages->pdata[i]);
  g_ptr_array_unref (messages);
  if (!error)
    return TRUE;
  GST_ELEMENT_ERROR (self, RESOURCE, FAILED, ("%s", error->message), (NULL));
  g_error_free (error);
  return FALSE;
}

static gboolean
end_mission (GstBanditSelect *self)
{
  GPtrArray *messages = g_ptr_array_new ();
  GError *error = NULL;

  if (self->mission)
    bandit_mission_end (self->mission, messages, &error);
  g_clear_pointer (&self->mission, bandit_mission_free);
  return post (self, messages, error);
}

/* The search, if there is one, starts again with the next frame. */
static void
forget_arms (GstBanditSelect *self)
{
  g_clear_pointer (&self->mission, bandit_mission_free);
  g_clear_pointer (&self->tracks, novelty_tracks_free);
  GST_OBJECT_LOCK (self);
  g_array_set_size (self->advice, 0);
  self->properties.has_new_orders = TRUE;
  GST_OBJECT_UNLOCK (self);
}

static gboolean
take_orders (GstBanditSelect *self)
{
  g_auto (BanditOrders) orders = { 0 };
  GError *error = NULL;

  GST_OBJECT_LOCK (self);
  gboolean are_new = self->properties.has_new_orders;

  if (are_new)
    bandit_orders_copy (&orders, &self->properties.orders);
  for (guint i = 0; are_new && i < self->advice->len; i++)
    g_array_index (self->advice, BanditAdvice, i).arrived = FALSE;
  self->properties.has_new_orders = FALSE;
  GST_OBJECT_UNLOCK (self);

  if (!are_new)
    return TRUE;
  if (!end_mission (self))
    return FALSE;
  novelty_tracks_refresh (self->tracks);
  if (orders.query || orders.map || orders.save_map)
    self->mission = bandit_mission_new (
        &orders, GST_BASE_TRANSFORM_SINK_PAD (self), &error);
  return post (self, g_ptr_array_new (), error);
}

/* Returns the NoveltyLooks of the candidates that may be arms. */
static GArray *
gather_looks (
    GstBanditSelect *self, const GstNoveltyMeta *meta, BanditCandidates wanted)
{
  GArray *looks = g_array_new (FALSE, FALSE, sizeof (NoveltyLook));

  for (guint i = 0; i < meta->candidates->len; i++) {
    NoveltyLook look = novelty_look_from_meta (meta, i);

    if (!look.candidate->salient && !self->has_detector) {
      self->has_detector = TRUE;
      if (self->tracks && self->tracks->arms->len > 0)
        forget_arms (self);
    }
    if (!look.candidate->salient ||
        (!self->has_detector && wanted == BANDIT_CANDIDATES_AUTO))
      g_array_append_val (looks, look);
  }
  return looks;
}

static gboolean
step (GstBanditSelect *self, GstBuffer *buffer, const NoveltyLook *looks)
{
  GPtrArray *messages = g_ptr_array_new ();
  GError *error = NULL;
  GstVideoFrame frame;

  GST_OBJECT_LOCK (self);
  g_autoptr (GArray) advice = g_array_copy (self->advice);
  BanditScene scene = { &frame, looks, self->tracks, advice,
    self->properties.discovering };
  GST_OBJECT_UNLOCK (self);

  if (gst_video_frame_map (&frame, &self->info, buffer,
          GST_MAP_READ | GST_VIDEO_FRAME_MAP_FLAG_NO_REF)) {
    bandit_mission_step (self->mission, &scene, messages, &error);
    gst_video_frame_unmap (&frame);
  } else {
    error = g_error_new_literal (GST_STREAM_ERROR, GST_STREAM_ERROR_FORMAT,
        "Could not read a video frame.");
  }
  return post (self, messages, error);
}

static void
show_arms (GstBanditSelect *self, GArray *arms)
{
  g_array_set_size (arms, 0);
  for (guint i = 0; i < self->tracks->arms->len; i++)
    g_array_append_vals (arms,
        self->mission ? &g_array_index (bandit_mission_get_arms (self->mission),
                            GstNoveltyArm, i)
                      : &((NoveltyTrack *) self->tracks->arms->pdata[i])->arm,
        1);
}

static GstFlowReturn
gst_bandit_select_transform_ip (GstBaseTransform *trans, GstBuffer *buffer)
{
  GstBanditSelect *self = GST_BANDIT_SELECT (trans);
  GstNoveltyMeta *meta = gst_buffer_get_novelty_meta (buffer);

  if (!meta || !novelty_meta_has_looks (meta)) {
    GST_ELEMENT_ERROR (self, STREAM, FAILED,
        ("banditselect needs \"hsihistogram regions=candidates\" or \"cnnembed "
         "regions=candidates\" upstream."),
        ("There is none, or an element in between dropped its meta"));
    return GST_FLOW_ERROR;
  }

  GST_OBJECT_LOCK (self);
  NoveltyCamera camera = { self->info.width, self->info.height,
    self->properties.field_of_view };
  BanditCandidates wanted = self->properties.candidates;
  GST_OBJECT_UNLOCK (self);

  g_autoptr (GArray) looks = gather_looks (self, meta, wanted);

  self->timestamp = GST_BUFFER_PTS (buffer);
  self->duration = GST_BUFFER_DURATION (buffer);
  if (!self->tracks)
    self->tracks = novelty_tracks_new ();
  if (!take_orders (self))
    return GST_FLOW_ERROR;
  novelty_tracks_update (
      self->tracks, (NoveltyLook *) looks->data, looks->len, &camera);

  GST_OBJECT_LOCK (self);
  g_array_set_size (self->advice, self->tracks->arms->len);
  GST_OBJECT_UNLOCK (self);

  if (self->mission && !step (self, buffer, (NoveltyLook *) looks->data))
    return GST_FLOW_ERROR;
  show_arms (self, meta->arms);
  return GST_FLOW_OK;
}

static gboolean
gst_bandit_select_set_caps (
    GstBaseTransform *trans, GstCaps *incaps, GstCaps *outcaps)
{
  return gst_video_info_from_caps (&GST_BANDIT_SELECT (trans)->info, incaps);
}

static gboolean
gst_bandit_select_sink_event (GstBaseTransform *trans, GstEvent *event)
{
  if (GST_EVENT_TYPE (event) == GST_EVENT_EOS) {
    end_mission (GST_BANDIT_SELECT (trans));
    forget_arms (GST_BANDIT_SELECT (trans));
  }
  return PARENT_CLASS->sink_event (trans, event);
}

static gboolean
gst_bandit_select_query (
    GstBaseTransform *trans, GstPadDirection direction, GstQuery *query)
{
  GST_OBJECT_LOCK (trans);
  BanditCandidates wanted = GST_BANDIT_SELECT (trans)->properties.candidates;
  GST_OBJECT_UNLOCK (trans);

  if (direction == GST_PAD_SINK && wanted == BANDIT_CANDIDATES_AUTO)
    gst_novelty_query_request_extras (query, GST_NOVELTY_EXTRA_CANDIDATES);
  return PARENT_CLASS->query (trans, direction, query);
}

static gboolean
gst_bandit_select_stop (GstBaseTransform *trans)
{
  /* Ctrl-C must not lose a survey. */
  end_mission (GST_BANDIT_SELECT (trans));
  GST_BANDIT_SELECT (trans)->has_detector = FALSE;
  forget_arms (GST_BANDIT_SELECT (trans));
  return TRUE;
}

/* Call with the object lock held. */
static BanditAdvice *
find_advice (GstBanditSelect *self, guint arm)
{
  return arm >= 1 && arm <= self->advice->len
      ? &g_array_index (self->advice, BanditAdvice, arm - 1)
      : NULL;
}

static gboolean
gst_bandit_select_set_cost (GstBanditSelect *self, guint arm, gdouble cost)
{
  GST_OBJECT_LOCK (self);
  BanditAdvice *advice =
      isfinite (cost) && cost >= 0 ? find_advice (self, arm) : NULL;

  if (advice)
    *advice = (BanditAdvice){ fmax (cost, 1e-9), FALSE, advice->arrived };
  GST_OBJECT_UNLOCK (self);
  return advice != NULL;
}

static gboolean
close_arm (GstBanditSelect *self, guint arm, gboolean arrived)
{
  GST_OBJECT_LOCK (self);
  BanditAdvice *advice = find_advice (self, arm);

  if (advice)
    *advice = (BanditAdvice){ advice->cost, !arrived, arrived };
  GST_OBJECT_UNLOCK (self);
  return advice != NULL;
}

static gboolean
gst_bandit_select_unreachable (GstBanditSelect *self, guint arm)
{
  return close_arm (self, arm, FALSE);
}

static gboolean
gst_bandit_select_arrived (GstBanditSelect *self, guint arm)
{
  return close_arm (self, arm, TRUE);
}

static void
gst_bandit_select_set_property (
    GObject *object, guint id, const GValue *value, GParamSpec *pspec)
{
  GST_OBJECT_LOCK (object);
  if (!bandit_properties_set (
          &GST_BANDIT_SELECT (object)->properties, id, value))
    G_OBJECT_WARN_INVALID_PROPERTY_ID (object, id, pspec);
  GST_OBJECT_UNLOCK (object);
  if (g_str_equal (pspec->name, "candidates"))
    gst_base_transform_reconfigure_sink (GST_BASE_TRANSFORM (object));
}

static void
gst_bandit_select_get_property (
    GObject *object, guint id, GValue *value, GParamSpec *pspec)
{
  GST_OBJECT_LOCK (object);
  if (!bandit_properties_get (
          &GST_BANDIT_SELECT (object)->properties, id, value))
    G_OBJECT_WARN_INVALID_PROPERTY_ID (object, id, pspec);
  GST_OBJECT_UNLOCK (object);
}

static void
gst_bandit_select_finalize (GObject *object)
{
  GstBanditSelect *self = GST_BANDIT_SELECT (object);

  bandit_orders_clear (&self->properties.orders);
  g_array_unref (self->advice);
  G_OBJECT_CLASS (gst_bandit_select_parent_class)->finalize (object);
}

static void
add_actions (GType type)
{
  const GSignalFlags flags = G_SIGNAL_RUN_LAST | G_SIGNAL_ACTION;

  /**
   * GstBanditSelect::set-cost:
   * @arm: an arm's id
   * @cost: of travelling to it now, in any one unit; it is reachable again
   *
   * Returns: whether there is such an arm, and @cost is finite and not negative
   */
  g_signal_new_class_handler ("set-cost", type, flags,
      G_CALLBACK (gst_bandit_select_set_cost), NULL, NULL, NULL, G_TYPE_BOOLEAN,
      2, G_TYPE_UINT, G_TYPE_DOUBLE);
  /**
   * GstBanditSelect::unreachable:
   * @arm: the id of an arm that cannot be approached
   *
   * Returns: whether there is such an arm
   */
  g_signal_new_class_handler ("unreachable", type, flags,
      G_CALLBACK (gst_bandit_select_unreachable), NULL, NULL, NULL,
      G_TYPE_BOOLEAN, 1, G_TYPE_UINT);
  /**
   * GstBanditSelect::arrived:
   * @arm: the id of an arm that is now in view at the viewing distance
   *
   * Returns: whether there is such an arm
   */
  g_signal_new_class_handler ("arrived", type, flags,
      G_CALLBACK (gst_bandit_select_arrived), NULL, NULL, NULL, G_TYPE_BOOLEAN,
      1, G_TYPE_UINT);
}

static void
gst_bandit_select_class_init (GstBanditSelectClass *klass)
{
  GObjectClass *object_class = G_OBJECT_CLASS (klass);
  GstElementClass *element_class = GST_ELEMENT_CLASS (klass);
  GstBaseTransformClass *trans_class = GST_BASE_TRANSFORM_CLASS (klass);
  g_autoptr (GstCaps) caps = gst_caps_new_empty_simple ("video/x-raw");

  object_class->set_property = gst_bandit_select_set_property;
  object_class->get_property = gst_bandit_select_get_property;
  object_class->finalize = gst_bandit_select_finalize;
  bandit_properties_install (object_class);
  add_actions (G_TYPE_FROM_CLASS (klass));

  gst_element_class_set_static_metadata (element_class, "Bandit selector",
      "Filter/Analyzer/Video",
      "Says which distant object to approach to find the one in a picture",
      "The gst-novelty authors");
  gst_element_class_add_pad_template (element_class,
      gst_pad_template_new ("sink", GST_PAD_SINK, GST_PAD_ALWAYS, caps));
  gst_element_class_add_pad_template (element_class,
      gst_pad_template_new ("src", GST_PAD_SRC, GST_PAD_ALWAYS, caps));

  trans_class->stop = gst_bandit_select_stop;
  trans_class->set_caps = gst_bandit_select_set_caps;
  trans_class->sink_event = gst_bandit_select_sink_event;
  trans_class->query = gst_bandit_select_query;
  trans_class->transform_ip = gst_bandit_select_transform_ip;
}

static void
gst_bandit_select_init (GstBanditSelect *self)
{
  self->advice = g_array_new (FALSE, TRUE, sizeof (BanditAdvice));
}
