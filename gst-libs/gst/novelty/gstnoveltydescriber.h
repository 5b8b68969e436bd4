/* SPDX-License-Identifier: LGPL-2.1-or-later */

#pragma once

#include <gst/novelty/gstnoveltymeta.h>
#include <gst/video/video.h>

G_BEGIN_DECLS

/**
 * GstNoveltyDescriber:
 * @signature: an interned string that names the describer and its settings
 * @layout: %GST_NOVELTY_LAYOUT_CANDIDATES
 * @side: the width and height to which each candidate is stretched
 * @length: how many floats describe one candidate
 * @describe: turns @side x @side RGB pixels, with no padding, into @length
 *   floats. Queries call it from other threads than the streaming one.
 * @user_data: for @describe
 *
 * What an element must supply to describe candidates and query pictures alike.
 */
typedef struct
{
  const gchar *signature;
  GstNoveltyLayout layout;
  guint side, length;
  gboolean (*describe) (
      gpointer user_data, const guint8 *rgb, gfloat *values, GError **error);
  gpointer user_data;
} GstNoveltyDescriber;

GST_NOVELTY_API gboolean gst_novelty_describer_describe (
    const GstNoveltyDescriber *describer, GstBuffer *buffer,
    const GstVideoInfo *info, GError **error);
GST_NOVELTY_API gboolean gst_novelty_describer_answer (
    const GstNoveltyDescriber *describer, GstQuery *query);

GST_NOVELTY_API GstBuffer *gst_novelty_query_describe (
    GstPad *sinkpad, GstSample *picture, GError **error);

GST_NOVELTY_API guint8 *gst_novelty_crop (const GstVideoFrame *frame,
    const GstVideoRectangle *box, gint width, gint height);

G_END_DECLS
