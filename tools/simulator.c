/* SPDX-License-Identifier: LGPL-2.1-or-later */

#include "simulator.h"

static gboolean
spend_view (
    NoveltySearch *search, const Trial *trial, Views *views, GError **error)
{
  NoveltyArm *arm = novelty_search_arm (search, search->chosen);
  const GArray *looks =
      views_get (views, trial->arms->pdata[search->chosen], error);

  if (!looks)
    return FALSE;
  novelty_search_observe (
      search, search->chosen, &g_array_index (looks, NoveltyLook, arm->views));
  arm->exhausted = arm->views == looks->len;
  novelty_search_decide (search, TRUE);
  return TRUE;
}

gboolean
simulate (Outcome *outcome, const Trial *trial, Views *views,
    const NoveltySearchSettings *settings, guint budget, GError **error)
{
  g_autoptr (NoveltySearch) search = novelty_search_new (settings);
  const GArray *pictures = views_get (views, trial->query, error);

  if (!pictures ||
      !novelty_look_check_query (
          &g_array_index (pictures, NoveltyLook, 0), trial->query, error))
    return FALSE;
  novelty_search_add_query (search, &g_array_index (pictures, NoveltyLook, 0));
  for (guint i = 0; i < trial->arms->len; i++)
    novelty_search_add_arm (search);

  const NoveltyQuery *query = novelty_search_query (search, 0);

  outcome->best = g_array_new (FALSE, FALSE, sizeof (gint));
  novelty_search_decide (search, TRUE);
  while (!search->finished && (!budget || outcome->best->len < budget)) {
    if (!spend_view (search, trial, views, error))
      return FALSE;
    g_array_append_val (outcome->best, query->best);
  }
  outcome->verdict = query->verdict;
  outcome->arm = query->best;
  return TRUE;
}
