/* SPDX-License-Identifier: LGPL-2.1-or-later */

#include "gstnoveltydescriber.h"
#include "detail.h"

#include <math.h>

#define QUERY_NAME "novelty-describe"
/* Large enough to tell whether the thumbnail is sharp. */
#define CLOSEUP_SIDE (2 * GST_NOVELTY_THUMBNAIL_SIDE)

/**
 * gst_novelty_crop:
 * @frame: a frame in any format
 * @box: a part of it
 * @width: of the result
 * @height: of the result
 *
 * Returns: (transfer full): @box stretched to RGB rows with no padding
 */
guint8 *
gst_novelty_crop (const GstVideoFrame *frame, const GstVideoRectangle *box,
    gint width, gint height)
{
  GstVideoFrame from = *frame;
  /* The converter's vector code may touch a few bytes after the last. */
  GstVideoFrame to = { .data = {
                           g_malloc0 ((gsize) 3 * width * height + 16) } };

  gst_video_info_set_format (&to.info, GST_VIDEO_FORMAT_RGB, width, height);
  to.info.stride[0] = 3 * width;
  /* A box may be too thin to have two fields. */
  from.info.interlace_mode = GST_VIDEO_INTERLACE_MODE_PROGRESSIVE;
  from.flags = GST_VIDEO_FRAME_FLAG_NONE;
  to.info.fps_n = from.info.fps_n;
  to.info.fps_d = from.info.fps_d;

  GstVideoConverter *converter = gst_video_converter_new (&from.info, &to.info,
      gst_structure_new ("crop", GST_VIDEO_CONVERTER_OPT_SRC_X, G_TYPE_INT,
          box->x, GST_VIDEO_CONVERTER_OPT_SRC_Y, G_TYPE_INT, box->y,
          GST_VIDEO_CONVERTER_OPT_SRC_WIDTH, G_TYPE_INT, box->w,
          GST_VIDEO_CONVERTER_OPT_SRC_HEIGHT, G_TYPE_INT, box->h, NULL));

  gst_video_converter_frame (converter, &from, &to);
  gst_video_converter_free (converter);
  return to.data[0];
}

/* A detector's boxes, gwrnovelty's among them, replace the salient ones. */
static void
collect_candidates (
    GstNoveltyMeta *meta, GstBuffer *buffer, const GstVideoInfo *info)
{
  const GType api = GST_VIDEO_REGION_OF_INTEREST_META_API_TYPE;
  guint width = info->width, height = info->height;
  gpointer state = NULL;
  GstMeta *found;

  if (gst_buffer_get_meta (buffer, api) ||
      meta->state != GST_NOVELTY_STATE_UNSCORED)
    g_array_set_size (meta->candidates, 0);
  while ((found = gst_buffer_iterate_meta_filtered (buffer, &state, api))) {
    const GstVideoRegionOfInterestMeta *roi = (gpointer) found;

    if (roi->x >= width || roi->y >= height || !roi->w || !roi->h)
      continue;

    GstNoveltyCandidate candidate = { (gint) roi->x, (gint) roi->y,
      (gint) MIN (roi->w, width - roi->x), (gint) MIN (roi->h, height - roi->y),
      .salient = FALSE };

    g_array_append_val (meta->candidates, candidate);
  }
}

static void
make_thumbnail (guint8 *thumbnail, const guint8 *closeup)
{
  const gint stride = 3 * CLOSEUP_SIDE;

  for (gint y = 0; y < CLOSEUP_SIDE; y += 2)
    for (gint x = 0; x < CLOSEUP_SIDE; x += 2)
      for (gint c = 0; c < 3; c++) {
        const guint8 *at = closeup + y * stride + 3 * x + c;

        *thumbnail++ = (at[0] + at[3] + at[stride] + at[stride + 3] + 2) / 4;
      }
}

static gboolean
describe_candidate (const GstNoveltyDescriber *self, const GstVideoFrame *frame,
    GstNoveltyCandidate *candidate, gfloat *values, GError **error)
{
  GstVideoRectangle box = { candidate->x, candidate->y, candidate->w,
    candidate->h };
  gint side = (gint) self->side;
  g_autofree guint8 *closeup =
      gst_novelty_crop (frame, &box, CLOSEUP_SIDE, CLOSEUP_SIDE);
  g_autofree guint8 *input =
      side == CLOSEUP_SIDE ? NULL : gst_novelty_crop (frame, &box, side, side);

  make_thumbnail (candidate->thumbnail, closeup);
  candidate->detail = fmin (sqrt ((gdouble) box.w * box.h),
      novelty_measure_detail (closeup, CLOSEUP_SIDE));
  return self->describe (
      self->user_data, input ? input : closeup, values, error);
}

/**
 * gst_novelty_describer_describe:
 * @describer: a #GstNoveltyDescriber
 * @buffer: a writable frame; it gains a #GstNoveltyMeta if it has none
 * @info: its format
 * @error: return location for an error
 *
 * Sets the meta's candidates and their descriptors. The candidates are the
 * frame's regions of interest or, with no detector upstream, the salient ones.
 *
 * Returns: whether it succeeded
 */
gboolean
gst_novelty_describer_describe (const GstNoveltyDescriber *describer,
    GstBuffer *buffer, const GstVideoInfo *info, GError **error)
{
  GstNoveltyMeta *meta = gst_buffer_get_novelty_meta (buffer);
  gboolean described = TRUE;
  GstVideoFrame frame;

  if (!meta)
    meta = gst_buffer_add_novelty_meta (buffer);
  if (!gst_video_frame_map (&frame, info, buffer,
          GST_MAP_READ | GST_VIDEO_FRAME_MAP_FLAG_NO_REF)) {
    g_set_error_literal (error, GST_STREAM_ERROR, GST_STREAM_ERROR_FORMAT,
        "Could not read a video frame.");
    return FALSE;
  }
  collect_candidates (meta, buffer, info);

  gsize count = meta->candidates->len, length = describer->length;
  gfloat *values = g_new0 (gfloat, count * length);

  for (gsize i = 0; described && i < count; i++)
    described = describe_candidate (describer, &frame,
        &g_array_index (meta->candidates, GstNoveltyCandidate, i),
        values + i * length, error);
  gst_video_frame_unmap (&frame);

  g_bytes_unref (meta->descriptors.values);
  g_bytes_unref (meta->descriptors.objectness);
  meta->descriptors = (GstNoveltyDescriptors){
    .signature = describer->signature,
    .layout = describer->layout,
    .columns = count,
    .rows = 1,
    .length = length,
    .values = g_bytes_new_take (values, count * length * sizeof *values),
  };
  return described;
}

/**
 * gst_novelty_describer_answer:
 * @describer: a #GstNoveltyDescriber
 * @query: any query that has reached a source pad
 *
 * Returns: whether @query came from gst_novelty_query_describe(), and so has
 *   now been answered
 */
gboolean
gst_novelty_describer_answer (
    const GstNoveltyDescriber *describer, GstQuery *query)
{
  const GstStructure *fields = gst_query_get_structure (query);
  g_autoptr (GstSample) picture = NULL;
  g_autoptr (GError) error = NULL;
  GstVideoInfo info;

  if (!fields || !gst_structure_has_name (fields, QUERY_NAME) ||
      !gst_structure_get (fields, "picture", GST_TYPE_SAMPLE, &picture, NULL) ||
      !gst_video_info_from_caps (&info, gst_sample_get_caps (picture)))
    return FALSE;

  g_autoptr (GstBuffer) copy =
      gst_buffer_copy (gst_sample_get_buffer (picture));

  gst_buffer_add_video_region_of_interest_meta (
      copy, "picture", 0, 0, info.width, info.height);
  gst_novelty_describer_describe (describer, copy, &info, &error);
  gst_structure_set (gst_query_writable_structure (query), "described",
      GST_TYPE_BUFFER, copy, "error", G_TYPE_ERROR, error, NULL);
  return TRUE;
}

/**
 * gst_novelty_query_describe:
 * @sinkpad: a pad downstream of a describer of candidates
 * @picture: raw video, with no regions of interest
 * @error: return location for an error
 *
 * Has a whole picture described just as the candidates in the stream are.
 *
 * Returns: (transfer full) (nullable): a buffer whose #GstNoveltyMeta holds one
 *   candidate and its descriptor
 */
GstBuffer *
gst_novelty_query_describe (GstPad *sinkpad, GstSample *picture, GError **error)
{
  g_autoptr (GstQuery) query = gst_query_new_custom (GST_QUERY_CUSTOM,
      gst_structure_new (
          QUERY_NAME, "picture", GST_TYPE_SAMPLE, picture, NULL));
  g_autoptr (GstBuffer) described = NULL;
  GError *failure = NULL;

  if (!gst_pad_peer_query (sinkpad, query) ||
      !gst_structure_get (gst_query_get_structure (query), "described",
          GST_TYPE_BUFFER, &described, "error", G_TYPE_ERROR, &failure, NULL))
    failure = g_error_new_literal (GST_CORE_ERROR, GST_CORE_ERROR_NEGOTIATION,
        "There is no \"hsihistogram regions=candidates\" or \"cnnembed "
        "regions=candidates\" upstream.");
  if (!failure)
    return g_steal_pointer (&described);
  g_propagate_error (error, failure);
  return NULL;
}
