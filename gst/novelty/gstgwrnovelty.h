/* SPDX-License-Identifier: LGPL-2.1-or-later */

#pragma once

#include <gst/base/gstbasetransform.h>

G_BEGIN_DECLS

#define GST_TYPE_GWR_NOVELTY (gst_gwr_novelty_get_type ())
G_DECLARE_FINAL_TYPE (
    GstGwrNovelty, gst_gwr_novelty, GST, GWR_NOVELTY, GstBaseTransform)

GST_ELEMENT_REGISTER_DECLARE (gwrnovelty);

G_END_DECLS
