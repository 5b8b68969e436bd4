/* SPDX-License-Identifier: LGPL-2.1-or-later */

/* Feeds made-up frames to the elements under test. */

#pragma once

#include "scenes.h"

#include <gst/check/check.h>
#include <gst/novelty/novelty.h>

G_DEFINE_AUTOPTR_CLEANUP_FUNC (GstHarness, gst_harness_teardown)

/* Sets the caps of @harness, and returns a frame of @scene to suit. */
GstBuffer *harness_make_frame (GstHarness *harness, const Scene *scene,
    GstVideoFormat format, gint width, gint height);

/* Returns @scene as it comes out, having gone in as RGB at its own size. */
GstBuffer *harness_show (GstHarness *harness, const Scene *scene);

/* Makes the element upstream of @pad hear that @extras are wanted. */
gulong request_extras (GstPad *pad, GstNoveltyExtras extras);
