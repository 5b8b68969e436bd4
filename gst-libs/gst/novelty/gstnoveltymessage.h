/* SPDX-License-Identifier: LGPL-2.1-or-later */

#pragma once

#include <gst/novelty/gstnoveltymeta.h>

G_BEGIN_DECLS

/**
 * GST_NOVELTY_MESSAGE_BEGIN:
 *
 * Name of the element message that says that something new has appeared.
 */
#define GST_NOVELTY_MESSAGE_BEGIN "novelty-begin"

/**
 * GST_NOVELTY_MESSAGE_END:
 *
 * Name of the element message that says that it is no longer seen.
 */
#define GST_NOVELTY_MESSAGE_END "novelty-end"

/**
 * GST_NOVELTY_MESSAGE_STATE:
 *
 * Name of the element message that gives a new #GstNoveltyState.
 */
#define GST_NOVELTY_MESSAGE_STATE "novelty-state"

GST_NOVELTY_API gboolean gst_novelty_message_parse_begin (
    GstMessage *message, GstNoveltyRegion *region, GstClockTime *timestamp);
GST_NOVELTY_API gboolean gst_novelty_message_parse_end (GstMessage *message,
    GstNoveltyRegion *region, GstClockTime *timestamp, GstClockTime *seen_for);
GST_NOVELTY_API gboolean gst_novelty_message_parse_state (
    GstMessage *message, GstNoveltyState *state, GstClockTime *timestamp);

G_END_DECLS
