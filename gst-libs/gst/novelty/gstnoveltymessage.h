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

/**
 * GST_NOVELTY_MESSAGE_SELECT:
 *
 * Name of the element message that says which arm to approach.
 */
#define GST_NOVELTY_MESSAGE_SELECT "bandit-select"

/**
 * GST_NOVELTY_MESSAGE_VERDICT:
 *
 * Name of the element message that settles one query, or one arm of a map.
 */
#define GST_NOVELTY_MESSAGE_VERDICT "bandit-verdict"

/**
 * GstNoveltyVerdict:
 * @GST_NOVELTY_VERDICT_UNDECIDED: the budget or the stream ended, or an arm
 *   that might be the query could not be looked at
 * @GST_NOVELTY_VERDICT_FOUND: the query is one of the arms
 * @GST_NOVELTY_VERDICT_ABSENT: every arm was looked at, and is something else
 */
typedef enum
{
  GST_NOVELTY_VERDICT_UNDECIDED,
  GST_NOVELTY_VERDICT_FOUND,
  GST_NOVELTY_VERDICT_ABSENT,
} GstNoveltyVerdict;

#define GST_TYPE_NOVELTY_VERDICT (gst_novelty_verdict_get_type ())
GST_NOVELTY_API GType gst_novelty_verdict_get_type (void);

/**
 * GstNoveltyChange:
 * @GST_NOVELTY_CHANGE_UNKNOWN: there is no map, or the verdict is undecided
 * @GST_NOVELTY_CHANGE_UNCHANGED: an object of the map is there
 * @GST_NOVELTY_CHANGE_DISAPPEARED: an object of the map is absent
 * @GST_NOVELTY_CHANGE_APPEARED: an arm is no object of the map
 */
typedef enum
{
  GST_NOVELTY_CHANGE_UNKNOWN,
  GST_NOVELTY_CHANGE_UNCHANGED,
  GST_NOVELTY_CHANGE_DISAPPEARED,
  GST_NOVELTY_CHANGE_APPEARED,
} GstNoveltyChange;

#define GST_TYPE_NOVELTY_CHANGE (gst_novelty_change_get_type ())
GST_NOVELTY_API GType gst_novelty_change_get_type (void);

GST_NOVELTY_API gboolean gst_novelty_message_parse_begin (
    GstMessage *message, GstNoveltyRegion *region, GstClockTime *timestamp);
GST_NOVELTY_API gboolean gst_novelty_message_parse_end (GstMessage *message,
    GstNoveltyRegion *region, GstClockTime *timestamp, GstClockTime *seen_for);
GST_NOVELTY_API gboolean gst_novelty_message_parse_state (
    GstMessage *message, GstNoveltyState *state, GstClockTime *timestamp);
GST_NOVELTY_API gboolean gst_novelty_message_parse_select (GstMessage *message,
    GstNoveltyArm *arm, GArray **arms, gboolean *finished,
    GstClockTime *timestamp);
GST_NOVELTY_API gboolean gst_novelty_message_parse_verdict (GstMessage *message,
    GstNoveltyVerdict *verdict, GstNoveltyChange *change, const gchar **query,
    GstNoveltyArm *arm, GstClockTime *timestamp);

G_END_DECLS
