/* SPDX-License-Identifier: LGPL-2.1-or-later */

#include "gstnoveltymeta.h"

#include <gst/video/video.h>

static const GEnumValue states[] = {
  { GST_NOVELTY_STATE_UNSCORED, "Not seen by a detector", "unscored" },
  { GST_NOVELTY_STATE_SETTLING, "Waiting for steady exposure", "settling" },
  { GST_NOVELTY_STATE_LEARNING, "Learning what is normal", "learning" },
  { GST_NOVELTY_STATE_INSPECTING, "Looking for new things", "inspecting" },
  { GST_NOVELTY_STATE_UNKNOWN_PLACE, "Somewhere never seen", "unknown-place" },
  { GST_NOVELTY_STATE_COVERED, "The lens is covered", "covered" },
  { GST_NOVELTY_STATE_DARK, "Too dark to see", "dark" },
  { 0, NULL, NULL },
};

GType
gst_novelty_state_get_type (void)
{
  static gsize type;

  if (g_once_init_enter (&type))
    g_once_init_leave (
        &type, g_enum_register_static ("GstNoveltyState", states));
  return type;
}

/**
 * gst_novelty_state_get_nick:
 * @state: a #GstNoveltyState
 *
 * Returns: the state's name as the log writes it, such as "inspecting"
 */
const gchar *
gst_novelty_state_get_nick (GstNoveltyState state)
{
  g_return_val_if_fail ((guint) state < G_N_ELEMENTS (states) - 1, NULL);

  return states[state].value_nick;
}

static gboolean
meta_init (GstMeta *base, gpointer params, GstBuffer *buffer)
{
  GstNoveltyMeta *meta = (GstNoveltyMeta *) base;

  *meta = (GstNoveltyMeta){
    .meta = *base,
    .regions = g_array_new (FALSE, FALSE, sizeof (GstNoveltyRegion)),
    .salient = g_array_new (FALSE, FALSE, sizeof (GstNoveltyRegion)),
    .candidates = g_array_new (FALSE, FALSE, sizeof (GstNoveltyCandidate)),
    .arms = g_array_new (FALSE, FALSE, sizeof (GstNoveltyArm)),
  };
  return TRUE;
}

static void
meta_free (GstMeta *base, GstBuffer *buffer)
{
  GstNoveltyMeta *meta = (GstNoveltyMeta *) base;

  g_array_unref (meta->regions);
  g_array_unref (meta->salient);
  g_array_unref (meta->candidates);
  g_array_unref (meta->arms);
  g_bytes_unref (meta->saliency_map.values);
  g_bytes_unref (meta->novelty_map.values);
  g_bytes_unref (meta->descriptors.values);
  g_bytes_unref (meta->descriptors.objectness);
  gst_clear_buffer (&meta->pyramid);
}

static void
scale_span (gint *start, gint *length, gint from, gint to)
{
  gint end =
      (gint) gst_util_uint64_scale_int_round (*start + *length, to, from);

  *start =
      MIN ((gint) gst_util_uint64_scale_int_round (*start, to, from), to - 1);
  *length = MAX (end - *start, 1);
}

/* Regions, candidates and arms all start with x, y, w and h. */
static void
copy_regions (
    GArray *to, const GArray *from, const GstVideoMetaTransform *scale)
{
  g_array_append_vals (to, from->data, from->len);
  for (guint i = 0; scale && i < to->len; i++) {
    gint *box = (gint *) (to->data + i * g_array_get_element_size (to));

    scale_span (
        &box[0], &box[2], scale->in_info->width, scale->out_info->width);
    scale_span (
        &box[1], &box[3], scale->in_info->height, scale->out_info->height);
  }
}

static GBytes *
share (GBytes *bytes)
{
  return bytes ? g_bytes_ref (bytes) : NULL;
}

static gboolean
meta_transform (GstBuffer *dest, GstMeta *base, GstBuffer *buffer, GQuark type,
    gpointer data)
{
  const GstNoveltyMeta *from = (GstNoveltyMeta *) base;
  const GstVideoMetaTransform *scale = NULL;

  if (GST_VIDEO_META_TRANSFORM_IS_SCALE (type))
    scale = data;
  else if (!GST_META_TRANSFORM_IS_COPY (type))
    return FALSE;

  GstNoveltyMeta *to = gst_buffer_add_novelty_meta (dest);

  to->state = from->state;
  to->score = from->score;
  to->habituation = from->habituation;
  to->familiarity = from->familiarity;
  copy_regions (to->regions, from->regions, scale);
  copy_regions (to->salient, from->salient, scale);
  copy_regions (to->candidates, from->candidates, scale);
  copy_regions (to->arms, from->arms, scale);
  to->saliency_map = from->saliency_map;
  to->saliency_map.values = share (from->saliency_map.values);
  to->novelty_map = from->novelty_map;
  to->novelty_map.values = share (from->novelty_map.values);
  to->descriptors = from->descriptors;
  to->descriptors.values = share (from->descriptors.values);
  to->descriptors.objectness = share (from->descriptors.objectness);
  gst_buffer_replace (&to->pyramid, from->pyramid);
  return TRUE;
}

GType
gst_novelty_meta_api_get_type (void)
{
  static gsize type;
  /* With exactly these tags, converters and scalers keep a meta, and flips,
   * which would leave the boxes in the wrong place, drop it. */
  static const gchar *tags[] = { GST_META_TAG_VIDEO_STR,
    GST_META_TAG_VIDEO_SIZE_STR, GST_META_TAG_VIDEO_ORIENTATION_STR, NULL };

  if (g_once_init_enter (&type))
    g_once_init_leave (
        &type, gst_meta_api_type_register ("GstNoveltyMetaAPI", tags));
  return type;
}

const GstMetaInfo *
gst_novelty_meta_get_info (void)
{
  static const GstMetaInfo *info;

  if (g_once_init_enter ((GstMetaInfo **) &info)) {
    const GstMetaInfo *registered =
        gst_meta_register (GST_NOVELTY_META_API_TYPE, "GstNoveltyMeta",
            sizeof (GstNoveltyMeta), meta_init, meta_free, meta_transform);

    g_once_init_leave ((GstMetaInfo **) &info, (GstMetaInfo *) registered);
  }
  return info;
}

/**
 * gst_buffer_add_novelty_meta:
 * @buffer: a writable #GstBuffer
 *
 * Attaches an empty meta, in place of any that @buffer had.
 *
 * Returns: (transfer none): the new meta
 */
GstNoveltyMeta *
gst_buffer_add_novelty_meta (GstBuffer *buffer)
{
  g_return_val_if_fail (gst_buffer_is_writable (buffer), NULL);

  GstNoveltyMeta *old = gst_buffer_get_novelty_meta (buffer);

  if (old)
    gst_buffer_remove_meta (buffer, &old->meta);
  return (GstNoveltyMeta *) gst_buffer_add_meta (
      buffer, GST_NOVELTY_META_INFO, NULL);
}

/**
 * gst_buffer_get_novelty_meta:
 * @buffer: a #GstBuffer
 *
 * Returns: (transfer none) (nullable): the meta of @buffer, if it has one
 */
GstNoveltyMeta *
gst_buffer_get_novelty_meta (GstBuffer *buffer)
{
  return (GstNoveltyMeta *) gst_buffer_get_meta (
      buffer, GST_NOVELTY_META_API_TYPE);
}
