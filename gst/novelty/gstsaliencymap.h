/* SPDX-License-Identifier: LGPL-2.1-or-later */

#pragma once

#include <gst/base/gstbasetransform.h>

G_BEGIN_DECLS

#define GST_TYPE_SALIENCY_MAP (gst_saliency_map_get_type ())
G_DECLARE_FINAL_TYPE (
    GstSaliencyMap, gst_saliency_map, GST, SALIENCY_MAP, GstBaseTransform)

GST_ELEMENT_REGISTER_DECLARE (saliencymap);

G_END_DECLS
