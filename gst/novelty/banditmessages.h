/* SPDX-License-Identifier: LGPL-2.1-or-later */

/* The fields of banditselect's messages. @arms holds a GstNoveltyArm for each
 * arm of @search. */

#pragma once

#include "bandit/search.h"

GstStructure *bandit_selection (
    const NoveltySearch *search, const GArray *arms);
GstStructure *bandit_verdict_on_query (const NoveltySearch *search,
    const GArray *arms, guint index, const gchar *path);

/* For an arm that is not in the map. */
GstStructure *bandit_verdict_on_arm (
    const NoveltySearch *search, const GArray *arms, guint index);
