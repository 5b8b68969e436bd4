/* SPDX-License-Identifier: LGPL-2.1-or-later */

#pragma once

#include <gst/novelty/novelty.h>

/* Returns the meta of @buffer, or posts an error and returns NULL. */
static inline const GstNoveltyMeta *
require_novelty_meta (GstElement *element, GstBuffer *buffer)
{
  const GstNoveltyMeta *meta = gst_buffer_get_novelty_meta (buffer);

  if (!meta)
    GST_ELEMENT_ERROR (element, STREAM, FORMAT,
        ("%s needs saliencymap upstream.", GST_ELEMENT_NAME (element)),
        ("The frame has no GstNoveltyMeta. Put \"saliencymap ! hsihistogram ! "
         "gwrnovelty\" before this element, and after any flip or crop."));
  return meta;
}
