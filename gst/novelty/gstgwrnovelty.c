/* SPDX-License-Identifier: LGPL-2.1-or-later */

/**
 * SECTION:element-gwrnovelty
 * @title: gwrnovelty
 *
 * Learns what is normal from the descriptors in the #GstNoveltyMeta, scores
 * later frames against that, and posts `novelty-begin`, `novelty-end` and
 * `novelty-state` messages. The video passes untouched.
 *
 * ## Example launch line
 * |[
 * gst-launch-1.0 -m v4l2src ! saliencymap ! hsihistogram ! gwrnovelty !
 * fakesink
 * ]|
 */

#include "gstgwrnovelty.h"
#include "gwrignore.h"
#include "gwrproperties.h"
#include "gwrresults.h"
#include "memory/model-file.h"

/* Seconds from frame to frame in a stream that tells nothing of its timing. */
#define USUAL_INTERVAL (1 / 30.0)

struct _GstGwrNovelty
{
  GstBaseTransform parent;

  /* Under the object lock. */
  GwrProperties properties;
  gboolean ignore_changed, extras_changed;

  /* Under detector_lock, which is never held while a message is posted. */
  GMutex detector_lock;
  NoveltyDetector *detector;

  /* The streaming thread's. */
  GwrFrame frame;
  NoveltyIgnore *ignore;
  gboolean map_requested;
  GArray *boxes, *events;
};

G_DEFINE_TYPE (GstGwrNovelty, gst_gwr_novelty, GST_TYPE_BASE_TRANSFORM);
GST_ELEMENT_REGISTER_DEFINE (
    gwrnovelty, "gwrnovelty", GST_RANK_NONE, GST_TYPE_GWR_NOVELTY);

#define PARENT_CLASS GST_BASE_TRANSFORM_CLASS (gst_gwr_novelty_parent_class)

/* Posts and frees @error, if there is one. Returns whether all is well. */
static gboolean
report (GstGwrNovelty *self, GError *error, GstResourceError code)
{
  if (!error)
    return TRUE;
  if (g_error_matches (error, G_FILE_ERROR, G_FILE_ERROR_NOENT))
    code = GST_RESOURCE_ERROR_NOT_FOUND;
  else if (g_error_matches (
               error, NOVELTY_MODEL_ERROR, NOVELTY_MODEL_ERROR_IN_USE))
    code = GST_RESOURCE_ERROR_BUSY;
  gst_element_message_full (GST_ELEMENT (self), GST_MESSAGE_ERROR,
      GST_RESOURCE_ERROR, code, g_strdup (error->message), NULL, __FILE__,
      GST_FUNCTION, __LINE__);
  g_error_free (error);
  return FALSE;
}

static NoveltyMode
get_mode (GstGwrNovelty *self)
{
  GST_OBJECT_LOCK (self);
  NoveltyMode mode = self->properties.settings.mode;
  GST_OBJECT_UNLOCK (self);

  return mode;
}

static gboolean
refresh_ignore (GstGwrNovelty *self)
{
  g_auto (GValue) rectangles = G_VALUE_INIT;
  g_autofree gchar *mask = NULL;
  GError *error = NULL;

  GST_OBJECT_LOCK (self);
  gboolean changed = self->ignore_changed;

  if (changed) {
    gst_value_init_and_copy (&rectangles, &self->properties.ignore);
    mask = g_strdup (self->properties.ignore_mask);
  }
  self->ignore_changed = FALSE;
  GST_OBJECT_UNLOCK (self);

  if (changed)
    gwr_ignore_load (&self->ignore, &rectangles, mask, &error);
  return report (self, error, GST_RESOURCE_ERROR_SETTINGS);
}

static void
flush_events (GstGwrNovelty *self)
{
  gwr_post_events (GST_BASE_TRANSFORM (self), &self->frame, self->events);
  g_array_set_size (self->events, 0);
}

static void
interrupt (GstGwrNovelty *self)
{
  g_mutex_lock (&self->detector_lock);
  novelty_detector_interrupt (self->detector, self->events);
  g_mutex_unlock (&self->detector_lock);
  flush_events (self);
  self->frame.timestamp = GST_CLOCK_TIME_NONE;
}

static gboolean
gst_gwr_novelty_save (GstGwrNovelty *self)
{
  GError *error = NULL;

  g_mutex_lock (&self->detector_lock);
  gboolean saved = novelty_detector_save (self->detector, &error);
  g_mutex_unlock (&self->detector_lock);
  report (self, error, GST_RESOURCE_ERROR_WRITE);
  return saved;
}

static gboolean
gst_gwr_novelty_reset (GstGwrNovelty *self)
{
  NoveltyMode mode = get_mode (self);

  g_mutex_lock (&self->detector_lock);
  gboolean done = novelty_detector_reset (self->detector, mode);
  g_mutex_unlock (&self->detector_lock);
  return done;
}

static gboolean
gst_gwr_novelty_start (GstBaseTransform *trans)
{
  GstGwrNovelty *self = GST_GWR_NOVELTY (trans);
  GError *error = NULL;

  GST_OBJECT_LOCK (self);
  g_autofree gchar *path = g_strdup (self->properties.model);
  NoveltyMode mode = self->properties.settings.mode;

  self->ignore_changed = TRUE;
  self->properties.state = GST_NOVELTY_STATE_UNSCORED;
  GST_OBJECT_UNLOCK (self);

  self->frame.timestamp = GST_CLOCK_TIME_NONE;
  if (!refresh_ignore (self))
    return FALSE;
  g_mutex_lock (&self->detector_lock);
  novelty_detector_open (self->detector, path, mode, &error);
  g_mutex_unlock (&self->detector_lock);
  return report (self, error,
      mode == NOVELTY_MODE_LEARN ? GST_RESOURCE_ERROR_OPEN_READ_WRITE
                                 : GST_RESOURCE_ERROR_OPEN_READ);
}

static gboolean
gst_gwr_novelty_stop (GstBaseTransform *trans)
{
  GstGwrNovelty *self = GST_GWR_NOVELTY (trans);
  GError *error = NULL;

  interrupt (self);
  g_mutex_lock (&self->detector_lock);
  novelty_detector_close (self->detector, &error);
  g_mutex_unlock (&self->detector_lock);
  /* Failing the state change would only leave the pipeline half stopped. */
  report (self, error, GST_RESOURCE_ERROR_WRITE);
  return TRUE;
}

static void
end_stream (GstGwrNovelty *self)
{
  NoveltyMode mode = get_mode (self);

  interrupt (self);
  gst_gwr_novelty_save (self);

  g_mutex_lock (&self->detector_lock);
  gboolean learning = novelty_detector_is_learning (self->detector, mode);
  gboolean empty = novelty_detector_is_empty (self->detector);
  g_mutex_unlock (&self->detector_lock);

  if (learning && mode != NOVELTY_MODE_LEARN)
    GST_ELEMENT_WARNING (self, STREAM, FAILED,
        ("The stream ended before the scene was familiar, so nothing was "
         "inspected."),
        (NULL));
  else if (learning && empty)
    GST_ELEMENT_WARNING (self, STREAM, FAILED,
        ("Nothing was learnt: the stream had no steady picture with any "
         "detail."),
        (NULL));
}

static gboolean
gst_gwr_novelty_sink_event (GstBaseTransform *trans, GstEvent *event)
{
  if (GST_EVENT_TYPE (event) == GST_EVENT_EOS)
    end_stream (GST_GWR_NOVELTY (trans));
  else if (GST_EVENT_TYPE (event) == GST_EVENT_FLUSH_STOP)
    interrupt (GST_GWR_NOVELTY (trans));
  return PARENT_CLASS->sink_event (trans, event);
}

static void
ask_for_extras_again (GstGwrNovelty *self)
{
  GST_OBJECT_LOCK (self);
  self->extras_changed = TRUE;
  GST_OBJECT_UNLOCK (self);
}

static gboolean
gst_gwr_novelty_src_event (GstBaseTransform *trans, GstEvent *event)
{
  if (GST_EVENT_TYPE (event) == GST_EVENT_RECONFIGURE)
    ask_for_extras_again (GST_GWR_NOVELTY (trans));
  return PARENT_CLASS->src_event (trans, event);
}

static gboolean
gst_gwr_novelty_set_caps (
    GstBaseTransform *trans, GstCaps *incaps, GstCaps *outcaps)
{
  ask_for_extras_again (GST_GWR_NOVELTY (trans));
  return gst_video_info_from_caps (
      &GST_GWR_NOVELTY (trans)->frame.info, incaps);
}

/* Moves on to @buffer, and returns the seconds since the frame before. */
static gdouble
advance (GwrFrame *frame, GstBuffer *buffer)
{
  GstClockTime before = frame->timestamp, now = GST_BUFFER_PTS (buffer);

  frame->timestamp = now;
  frame->duration = GST_BUFFER_DURATION (buffer);
  if (GST_CLOCK_TIME_IS_VALID (before) && GST_CLOCK_TIME_IS_VALID (now) &&
      now > before)
    return (gdouble) (now - before) / GST_SECOND;
  if (GST_CLOCK_TIME_IS_VALID (frame->duration) && frame->duration > 0)
    return (gdouble) frame->duration / GST_SECOND;
  return frame->info.fps_n > 0 ? (gdouble) frame->info.fps_d / frame->info.fps_n
                               : USUAL_INTERVAL;
}

static void
publish_state (GstGwrNovelty *self, const NoveltyResult *result)
{
  GST_OBJECT_LOCK (self);
  gboolean new_state = self->properties.state != result->state;
  gboolean new_tenth = (gint) (10 * self->properties.familiarity) !=
      (gint) (10 * result->familiarity);

  self->properties.state = result->state;
  self->properties.familiarity = result->familiarity;
  GST_OBJECT_UNLOCK (self);

  if (new_state) {
    gwr_post_state (GST_BASE_TRANSFORM (self), &self->frame, result);
    g_object_notify (G_OBJECT (self), "state");
  }
  if (new_tenth)
    g_object_notify (G_OBJECT (self), "familiarity");
}

static gboolean
process (GstGwrNovelty *self, GstBuffer *buffer, const NoveltyPicture *picture,
    const NoveltyView *view)
{
  NoveltyResult result;
  GError *error = NULL;

  GST_OBJECT_LOCK (self);
  NoveltySettings settings = self->properties.settings;
  gboolean with_map = self->properties.novelty_map, ask = self->extras_changed;

  self->extras_changed = FALSE;
  GST_OBJECT_UNLOCK (self);

  if (ask)
    self->map_requested =
        (gst_novelty_query_extras (GST_BASE_TRANSFORM_SRC_PAD (self)) &
            GST_NOVELTY_EXTRA_NOVELTY_MAP) != 0;
  settings.memory.ignore = self->ignore;

  g_mutex_lock (&self->detector_lock);
  if (novelty_detector_process (self->detector, &settings, picture, view,
          &result, self->events, &error))
    gwr_result_to_buffer (
        &result, with_map || self->map_requested, buffer, &self->frame.info);
  g_autoptr (GError) warning = novelty_detector_take_warning (self->detector);
  g_mutex_unlock (&self->detector_lock);

  if (warning)
    GST_ELEMENT_WARNING (self, RESOURCE, WRITE, ("%s", warning->message),
        ("Learning goes on, and the save will be tried again"));
  if (!report (self, error, GST_RESOURCE_ERROR_SETTINGS))
    return FALSE;
  publish_state (self, &result);
  flush_events (self);
  return TRUE;
}

static GstFlowReturn
gst_gwr_novelty_transform_ip (GstBaseTransform *trans, GstBuffer *buffer)
{
  GstGwrNovelty *self = GST_GWR_NOVELTY (trans);
  GstNoveltyMeta *meta = gst_buffer_get_novelty_meta (buffer);
  NoveltyPicture picture;
  NoveltyView view;
  GstMapInfo map;

  if (!refresh_ignore (self))
    return GST_FLOW_ERROR;
  if (!meta ||
      !gwr_view_from_meta (&view, self->boxes, meta, &self->frame.info) ||
      !novelty_picture_map (&picture, meta->pyramid, &map)) {
    GST_ELEMENT_ERROR (self, STREAM, FAILED,
        ("gwrnovelty needs %s upstream.",
            meta ? "an hsihistogram element" : "saliencymap and hsihistogram"),
        ("There is none, or an element in between dropped its meta"));
    return GST_FLOW_ERROR;
  }

  view.elapsed = advance (&self->frame, buffer);

  gboolean done = process (self, buffer, &picture, &view);

  gst_buffer_unmap (meta->pyramid, &map);
  return done ? GST_FLOW_OK : GST_FLOW_ERROR;
}

static void
gst_gwr_novelty_set_property (
    GObject *object, guint id, const GValue *value, GParamSpec *pspec)
{
  GstGwrNovelty *self = GST_GWR_NOVELTY (object);

  GST_OBJECT_LOCK (self);
  gboolean known = gwr_properties_set (&self->properties, id, value);

  self->ignore_changed |= gwr_property_is_ignore (id);
  GST_OBJECT_UNLOCK (self);
  if (!known)
    G_OBJECT_WARN_INVALID_PROPERTY_ID (object, id, pspec);
}

static void
gst_gwr_novelty_get_property (
    GObject *object, guint id, GValue *value, GParamSpec *pspec)
{
  GST_OBJECT_LOCK (object);
  gboolean known =
      gwr_properties_get (&GST_GWR_NOVELTY (object)->properties, id, value);
  GST_OBJECT_UNLOCK (object);
  if (!known)
    G_OBJECT_WARN_INVALID_PROPERTY_ID (object, id, pspec);
}

static void
gst_gwr_novelty_finalize (GObject *object)
{
  GstGwrNovelty *self = GST_GWR_NOVELTY (object);

  gwr_properties_clear (&self->properties);
  g_mutex_clear (&self->detector_lock);
  novelty_detector_free (self->detector);
  g_clear_pointer (&self->ignore, novelty_ignore_unref);
  g_array_unref (self->boxes);
  g_array_unref (self->events);
  G_OBJECT_CLASS (gst_gwr_novelty_parent_class)->finalize (object);
}

static void
add_action (GstGwrNoveltyClass *klass, const gchar *name,
    gboolean (*handler) (GstGwrNovelty *))
{
  g_signal_new_class_handler (name, G_TYPE_FROM_CLASS (klass),
      G_SIGNAL_RUN_LAST | G_SIGNAL_ACTION, G_CALLBACK (handler), NULL, NULL,
      NULL, G_TYPE_BOOLEAN, 0);
}

static void
gst_gwr_novelty_class_init (GstGwrNoveltyClass *klass)
{
  GObjectClass *object_class = G_OBJECT_CLASS (klass);
  GstElementClass *element_class = GST_ELEMENT_CLASS (klass);
  GstBaseTransformClass *trans_class = GST_BASE_TRANSFORM_CLASS (klass);
  g_autoptr (GstCaps) caps = gst_caps_new_empty_simple ("video/x-raw");

  object_class->set_property = gst_gwr_novelty_set_property;
  object_class->get_property = gst_gwr_novelty_get_property;
  object_class->finalize = gst_gwr_novelty_finalize;
  gwr_properties_install (object_class);

  /**
   * GstGwrNovelty::save:
   *
   * Writes what has been learnt to the model file, and waits for that.
   *
   * Returns: whether the file now holds all that has been learnt
   */
  add_action (klass, "save", gst_gwr_novelty_save);

  /**
   * GstGwrNovelty::reset:
   *
   * Forgets all that has been learnt. With a model file this works in
   * `mode=learn` only, and the next save replaces the file.
   *
   * Returns: whether the mode allowed it
   */
  add_action (klass, "reset", gst_gwr_novelty_reset);

  gst_element_class_set_static_metadata (element_class, "Novelty detector",
      "Filter/Analyzer/Video",
      "Learns what is normal, and boxes and reports what is new",
      "The gst-novelty authors");
  gst_element_class_add_pad_template (element_class,
      gst_pad_template_new ("sink", GST_PAD_SINK, GST_PAD_ALWAYS, caps));
  gst_element_class_add_pad_template (element_class,
      gst_pad_template_new ("src", GST_PAD_SRC, GST_PAD_ALWAYS, caps));

  trans_class->start = gst_gwr_novelty_start;
  trans_class->stop = gst_gwr_novelty_stop;
  trans_class->set_caps = gst_gwr_novelty_set_caps;
  trans_class->sink_event = gst_gwr_novelty_sink_event;
  trans_class->src_event = gst_gwr_novelty_src_event;
  trans_class->transform_ip = gst_gwr_novelty_transform_ip;
}

static void
gst_gwr_novelty_init (GstGwrNovelty *self)
{
  gwr_properties_init (&self->properties);
  g_mutex_init (&self->detector_lock);
  self->detector = novelty_detector_new ();
  self->boxes = g_array_new (FALSE, FALSE, sizeof (NoveltyBox));
  self->events = g_array_new (FALSE, FALSE, sizeof (NoveltyEvent));
}
