/* SPDX-License-Identifier: LGPL-2.1-or-later */

#pragma once

#include <gst/base/gstbasetransform.h>

G_BEGIN_DECLS

#define GST_TYPE_HSI_HISTOGRAM (gst_hsi_histogram_get_type ())
G_DECLARE_FINAL_TYPE (
    GstHsiHistogram, gst_hsi_histogram, GST, HSI_HISTOGRAM, GstBaseTransform)

GST_ELEMENT_REGISTER_DECLARE (hsihistogram);

G_END_DECLS
