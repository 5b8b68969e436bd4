/* SPDX-License-Identifier: LGPL-2.1-or-later */

#pragma once

#include <gst/base/gstbasetransform.h>

G_BEGIN_DECLS

#define GST_TYPE_BANDIT_SELECT (gst_bandit_select_get_type ())
G_DECLARE_FINAL_TYPE (
    GstBanditSelect, gst_bandit_select, GST, BANDIT_SELECT, GstBaseTransform)

GST_ELEMENT_REGISTER_DECLARE (banditselect);

G_END_DECLS
