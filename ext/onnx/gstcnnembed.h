/* SPDX-License-Identifier: LGPL-2.1-or-later */

#pragma once

#include <gst/base/gstbasetransform.h>

G_BEGIN_DECLS

#define GST_TYPE_CNN_EMBED (gst_cnn_embed_get_type ())
G_DECLARE_FINAL_TYPE (
    GstCnnEmbed, gst_cnn_embed, GST, CNN_EMBED, GstBaseTransform)

GST_ELEMENT_REGISTER_DECLARE (cnnembed);

G_END_DECLS
