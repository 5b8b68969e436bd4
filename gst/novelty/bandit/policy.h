/* SPDX-License-Identifier: LGPL-2.1-or-later */

/* The policies behind novelty_search_observe() and novelty_search_decide(). */

#pragma once

#include "search.h"

void novelty_bayes_observe (
    NoveltySearch *search, guint arm, const NoveltyLook *look);
void novelty_bayes_decide (NoveltySearch *search, gboolean complete);
void novelty_bayes_mark_appeared (NoveltySearch *search);

void novelty_explore_commit_observe (
    NoveltySearch *search, guint arm, const NoveltyLook *look);
void novelty_explore_commit_decide (NoveltySearch *search, gboolean complete);

static inline gdouble *
novelty_query_scores (const NoveltyQuery *query)
{
  return (gdouble *) query->scores->data;
}

static inline gboolean
novelty_arm_is_open (const NoveltyArm *arm)
{
  return !arm->exhausted && !arm->unreachable;
}
