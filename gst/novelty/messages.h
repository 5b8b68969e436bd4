/* SPDX-License-Identifier: LGPL-2.1-or-later */

#pragma once

#include <gst/base/gstbasetransform.h>

/* Adds to @fields the times that `level` gives, for the frame at @timestamp,
 * and posts them as an element message. Takes @fields. */
void novelty_post_timed (GstBaseTransform *trans, GstClockTime timestamp,
    GstClockTime duration, GstStructure *fields);
