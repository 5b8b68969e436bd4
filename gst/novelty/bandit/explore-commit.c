/* SPDX-License-Identifier: LGPL-2.1-or-later */

/* The policy of Terashima et al. (2023), sections III.B and IV.B. It has one
 * query, and ends only when it has seen everything. */

#include "policy.h"

void
novelty_explore_commit_observe (
    NoveltySearch *search, guint arm, const NoveltyLook *look)
{
  NoveltyQuery *query = novelty_search_query (search, 0);
  gdouble *highest = &novelty_query_scores (query)[arm];
  gdouble cosine = search->settings.compare == NOVELTY_COMPARE_PICTURE
      ? novelty_target_find (query->target, look)
      : novelty_target_compare (query->target, look);

  /* Equation 2. */
  if (novelty_search_arm (search, arm)->views == 0 || cosine > *highest)
    *highest = cosine;
}

/* Breadth first: the open arm with the fewest views, while that is under N'. */
static gint
explore (const NoveltySearch *search)
{
  guint fewest = search->settings.explore;
  gint next = NOVELTY_NO_ARM;

  for (guint i = 0; i < search->arms->len; i++) {
    const NoveltyArm *arm = novelty_search_arm (search, i);

    if (novelty_arm_is_open (arm) && arm->views < fewest) {
      fewest = arm->views;
      next = (gint) i;
    }
  }
  return next;
}

static gint
likeliest (const NoveltySearch *search, gboolean open_only)
{
  const gdouble *scores =
      novelty_query_scores (novelty_search_query (search, 0));
  gint best = NOVELTY_NO_ARM;

  for (guint i = 0; i < search->arms->len; i++) {
    const NoveltyArm *arm = novelty_search_arm (search, i);

    if (arm->views > 0 && (!open_only || novelty_arm_is_open (arm)) &&
        (best == NOVELTY_NO_ARM || scores[i] > scores[best]))
      best = (gint) i;
  }
  return best;
}

static gboolean
is_committed (const NoveltySearch *search)
{
  if (search->chosen == NOVELTY_NO_ARM)
    return FALSE;

  const NoveltyArm *arm = novelty_search_arm (search, search->chosen);

  return novelty_arm_is_open (arm) && arm->views > search->settings.explore;
}

void
novelty_explore_commit_decide (NoveltySearch *search, gboolean complete)
{
  NoveltyQuery *query = novelty_search_query (search, 0);
  gboolean all_seen = complete;

  for (guint i = 0; i < search->arms->len; i++) {
    NoveltyArm *arm = novelty_search_arm (search, i);

    arm->belief = CLAMP (novelty_query_scores (query)[i], 0, 1);
    all_seen &= arm->exhausted && arm->views > 0;
  }
  query->best = likeliest (search, FALSE);
  if (query->best != NOVELTY_NO_ARM)
    query->belief = novelty_search_arm (search, query->best)->belief;

  if (!is_committed (search)) {
    search->chosen = explore (search);
    if (search->chosen == NOVELTY_NO_ARM)
      search->chosen = likeliest (search, TRUE);
  }
  if (all_seen) {
    query->settled = TRUE;
    query->verdict = GST_NOVELTY_VERDICT_FOUND;
    novelty_search_arm (search, query->best)->claimed = TRUE;
  }
}
