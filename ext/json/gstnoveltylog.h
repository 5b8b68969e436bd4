/* SPDX-License-Identifier: LGPL-2.1-or-later */

#pragma once

#include <gst/base/gstbasetransform.h>

G_BEGIN_DECLS

#define GST_TYPE_NOVELTY_LOG (gst_novelty_log_get_type ())
G_DECLARE_FINAL_TYPE (
    GstNoveltyLog, gst_novelty_log, GST, NOVELTY_LOG, GstBaseTransform)

GST_ELEMENT_REGISTER_DECLARE (noveltylog);

G_END_DECLS
