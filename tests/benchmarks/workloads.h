/* SPDX-License-Identifier: LGPL-2.1-or-later */

/* Work for the elements that have none of their own in a plain pipeline. */

#pragma once

#include <gst/gst.h>

/* Makes a novelty-overlay or an overlaycomposition whose name ends in "boxes"
 * draw the same ten boxes, and an identity whose name ends in "floor" read
 * each frame once. */
void give_workload (GstElement *element);
