/* SPDX-License-Identifier: LGPL-2.1-or-later */

#include "policy.h"

GType
novelty_policy_get_type (void)
{
  static gsize type;
  static const GEnumValue values[] = {
    { NOVELTY_POLICY_BAYES,
        "Approach the likeliest arm for its cost, and stop when sure",
        "bayes" },
    { NOVELTY_POLICY_EXPLORE_COMMIT,
        "The 2023 paper's: some views of each arm, then each to its end",
        "explore-commit" },
    { 0, NULL, NULL },
  };

  if (g_once_init_enter (&type))
    g_once_init_leave (
        &type, g_enum_register_static ("GstBanditPolicy", values));
  return type;
}

GType
novelty_compare_get_type (void)
{
  static gsize type;
  static const GEnumValue values[] = {
    { NOVELTY_COMPARE_AUTO, "Both, or for explore-commit the embeddings",
        "auto" },
    { NOVELTY_COMPARE_EMBEDDING, "The describer's embeddings", "embedding" },
    { NOVELTY_COMPARE_PICTURE, "The thumbnails, fitted onto each other",
        "picture" },
    { 0, NULL, NULL },
  };

  if (g_once_init_enter (&type))
    g_once_init_leave (
        &type, g_enum_register_static ("GstBanditCompare", values));
  return type;
}

static void
clear_query (gpointer data)
{
  NoveltyQuery *query = data;

  novelty_target_free (query->target);
  g_array_unref (query->pictures);
  g_array_unref (query->embeddings);
  g_array_unref (query->scores);
}

NoveltySearch *
novelty_search_new (const NoveltySearchSettings *settings)
{
  NoveltySearch *self = g_new (NoveltySearch, 1);

  *self = (NoveltySearch){
    .settings = *settings,
    .arms = g_array_new (FALSE, TRUE, sizeof (NoveltyArm)),
    .queries = g_array_new (FALSE, FALSE, sizeof (NoveltyQuery)),
    .chosen = NOVELTY_NO_ARM,
  };
  g_array_set_clear_func (self->queries, clear_query);
  return self;
}

void
novelty_search_free (NoveltySearch *self)
{
  g_array_unref (self->arms);
  g_array_unref (self->queries);
  g_free (self);
}

static void
fit_to_arms (NoveltyQuery *query, guint arms)
{
  g_array_set_size (query->pictures, arms);
  g_array_set_size (query->embeddings, arms);
  g_array_set_size (query->scores, arms);
}

void
novelty_search_add_query (NoveltySearch *self, const NoveltyLook *look)
{
  NoveltyQuery query = {
    .target = novelty_target_new (look),
    .pictures = g_array_new (FALSE, TRUE, sizeof (NoveltyTally)),
    .embeddings = g_array_new (FALSE, TRUE, sizeof (NoveltyTally)),
    .scores = g_array_new (FALSE, TRUE, sizeof (gdouble)),
    .best = NOVELTY_NO_ARM,
    .verdict = GST_NOVELTY_VERDICT_UNDECIDED,
  };

  fit_to_arms (&query, self->arms->len);
  g_array_append_val (self->queries, query);
}

void
novelty_search_add_arm (NoveltySearch *self)
{
  g_array_set_size (self->arms, self->arms->len + 1);
  for (guint i = 0; i < self->queries->len; i++)
    fit_to_arms (novelty_search_query (self, i), self->arms->len);
}

void
novelty_search_observe (NoveltySearch *self, guint arm, const NoveltyLook *look)
{
  NoveltyArm *seen = novelty_search_arm (self, arm);

  if (self->settings.policy == NOVELTY_POLICY_BAYES)
    novelty_bayes_observe (self, arm, look);
  else
    novelty_explore_commit_observe (self, arm, look);
  seen->views++;
  seen->detail = MAX (seen->detail, look->candidate->detail);
}

void
novelty_search_decide (NoveltySearch *self, gboolean complete)
{
  if (self->finished)
    return;

  /* To have seen nothing is not to have seen all. */
  complete = complete && self->arms->len > 0;
  if (self->settings.policy == NOVELTY_POLICY_BAYES)
    novelty_bayes_decide (self, complete);
  else
    novelty_explore_commit_decide (self, complete);

  gboolean is_answered =
      !self->settings.is_map && novelty_search_query (self, 0)->settled;

  if (is_answered || (complete && self->chosen == NOVELTY_NO_ARM))
    novelty_search_give_up (self);
}

void
novelty_search_give_up (NoveltySearch *self)
{
  if (self->settings.is_map)
    novelty_bayes_mark_appeared (self);
  for (guint i = 0; i < self->queries->len; i++)
    novelty_search_query (self, i)->settled = TRUE;
  self->chosen = NOVELTY_NO_ARM;
  self->finished = TRUE;
}
