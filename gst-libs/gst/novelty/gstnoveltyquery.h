/* SPDX-License-Identifier: LGPL-2.1-or-later */

#pragma once

#include <gst/novelty/novelty-prelude.h>

G_BEGIN_DECLS

/**
 * GstNoveltyExtras:
 * @GST_NOVELTY_EXTRA_SALIENT: the salient regions
 * @GST_NOVELTY_EXTRA_SALIENCY_MAP: the saliency heat map
 * @GST_NOVELTY_EXTRA_NOVELTY_MAP: the novelty heat map
 * @GST_NOVELTY_EXTRA_CANDIDATES: boxes round the things at the salient points
 *
 * The parts of a #GstNoveltyMeta that are computed only on request.
 */
typedef enum
{
  GST_NOVELTY_EXTRA_SALIENT = 1 << 0,
  GST_NOVELTY_EXTRA_SALIENCY_MAP = 1 << 1,
  GST_NOVELTY_EXTRA_NOVELTY_MAP = 1 << 2,
  GST_NOVELTY_EXTRA_CANDIDATES = 1 << 3,
} GstNoveltyExtras;

GST_NOVELTY_API GstNoveltyExtras gst_novelty_query_extras (GstPad *srcpad);
GST_NOVELTY_API void gst_novelty_query_request_extras (
    GstQuery *query, GstNoveltyExtras extras);

G_END_DECLS
