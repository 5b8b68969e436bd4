/* SPDX-License-Identifier: LGPL-2.1-or-later */

/* The default policy. A query is as likely absent as not, and as likely at one
 * arm as at another, until views say otherwise. To search in order of belief
 * over cost is then the cheapest way to find it. */

#include "policy.h"

#include <math.h>

/* Beside the pictures, which show the same colours and shapes, an embedding
 * counts for half, and for at most this. */
#define MOST_FROM_EMBEDDING 1.0
/* Another arm must be this much better to be worth turning to. */
#define LOYALTY 1.25
/* An arm never seen with this much detail has not been looked at. */
#define LEAST_DETAIL 14.0
/* What an arm's being unexplained is worth, beside a belief. */
#define CURIOSITY 0.05

void
novelty_bayes_observe (
    NoveltySearch *search, guint arm, const NoveltyLook *look)
{
  NoveltyCompare compare = search->settings.compare;
  gdouble detail = look->candidate->detail;

  for (guint i = 0; detail > 0 && i < search->queries->len; i++) {
    NoveltyQuery *query = novelty_search_query (search, i);

    if (compare != NOVELTY_COMPARE_EMBEDDING)
      novelty_tally_add (&g_array_index (query->pictures, NoveltyTally, arm),
          novelty_target_find (query->target, look), detail);
    if (compare != NOVELTY_COMPARE_PICTURE)
      novelty_tally_add (&g_array_index (query->embeddings, NoveltyTally, arm),
          novelty_target_compare (query->target, look), detail);
  }
}

static gdouble
weigh (const NoveltySearch *search, const NoveltyQuery *query, guint arm)
{
  guint arms = search->arms->len;
  gdouble picture = novelty_weigh (
      &novelty_picture_cue, (NoveltyTally *) query->pictures->data, arms, arm);
  gdouble embedding = novelty_weigh (&novelty_embedding_cue,
      (NoveltyTally *) query->embeddings->data, arms, arm);

  if (search->settings.compare == NOVELTY_COMPARE_AUTO)
    embedding =
        CLAMP (embedding / 2, -MOST_FROM_EMBEDDING, MOST_FROM_EMBEDDING);
  return novelty_limit_evidence (
      picture + embedding, novelty_search_arm (search, arm)->detail);
}

static gdouble
sure_odds (const NoveltySearch *search)
{
  return search->settings.confidence / (1 - search->settings.confidence);
}

static gboolean
is_ruled_out (const NoveltySearch *search, const NoveltyQuery *query, guint arm)
{
  return novelty_query_scores (query)[arm] <= -log (sure_odds (search));
}

static gboolean
is_inspected (const NoveltyArm *arm)
{
  return arm->exhausted && arm->detail >= LEAST_DETAIL;
}

/* The odds that @query is at @arm, against its being absent. */
static gdouble
odds_at (const NoveltySearch *search, const NoveltyQuery *query, guint arm)
{
  if (novelty_search_arm (search, arm)->claimed)
    return 0;
  return exp (novelty_query_scores (query)[arm]) / search->arms->len;
}

static void
update_beliefs (NoveltySearch *search, NoveltyQuery *query)
{
  gdouble total = 1;

  for (guint i = 0; i < search->arms->len; i++)
    total += odds_at (search, query, i);

  query->belief = 0;
  for (guint i = 0; i < search->arms->len; i++) {
    NoveltyArm *arm = novelty_search_arm (search, i);
    gdouble belief = odds_at (search, query, i) / total;

    arm->belief = fmin (arm->belief + belief, 1);
    if (belief > query->belief) {
      query->belief = belief;
      query->best = (gint) i;
    }
  }
}

/* The odds are against absence alone, or two copies would hold each other
 * back. */
static void
find_if_odds_exceed (NoveltySearch *search, NoveltyQuery *query, gdouble odds)
{
  if (query->best == NOVELTY_NO_ARM ||
      odds_at (search, query, query->best) <= odds)
    return;
  query->settled = TRUE;
  query->verdict = GST_NOVELTY_VERDICT_FOUND;
  novelty_search_arm (search, query->best)->claimed = TRUE;
}

/* With nothing left to approach, takes the likelier answer, unless an arm that
 * might be @query could not be looked at. */
static void
conclude (NoveltySearch *search, NoveltyQuery *query)
{
  for (guint i = 0; i < search->arms->len; i++) {
    const NoveltyArm *arm = novelty_search_arm (search, i);

    if (!arm->claimed && !is_inspected (arm) &&
        !is_ruled_out (search, query, i))
      return;
  }
  query->settled = TRUE;
  /* That an embedding fails to stand out may be the embedding's fault. */
  if (search->settings.compare != NOVELTY_COMPARE_EMBEDDING)
    query->verdict = GST_NOVELTY_VERDICT_ABSENT;
  find_if_odds_exceed (search, query, 1);
}

/* Queries already found count too, lest one seen twice be reported as new. */
static gboolean
is_suspect (const NoveltySearch *search, guint index)
{
  for (guint i = 0; i < search->queries->len; i++)
    if (!is_ruled_out (search, novelty_search_query (search, i), index))
      return TRUE;
  return FALSE;
}

/* With no map to differ from, and for a closeup, a glimpse is not enough. */
static gboolean
needs_closeup (const NoveltySearch *search)
{
  return search->settings.wants_closeups || search->queries->len == 0;
}

static gboolean
has_appeared (const NoveltySearch *search, guint index)
{
  const NoveltyArm *arm = novelty_search_arm (search, index);

  if (arm->claimed || arm->detail < LEAST_DETAIL)
    return FALSE;
  for (guint i = 0; i < search->queries->len; i++) {
    const NoveltyQuery *query = novelty_search_query (search, i);

    if (!is_ruled_out (search, query, index) &&
        !(query->verdict != GST_NOVELTY_VERDICT_UNDECIDED && arm->exhausted))
      return FALSE;
  }
  return TRUE;
}

/* An arm whose cost is unknown costs the mean of the others. If all are, the
 * distance will do, which goes as one over the detail. */
static gdouble
cost_of (const NoveltySearch *search, const NoveltyArm *arm)
{
  gdouble sum = 0;
  guint known = 0;

  if (arm->cost > 0)
    return arm->cost;
  for (guint i = 0; i < search->arms->len; i++) {
    sum += novelty_search_arm (search, i)->cost;
    known += novelty_search_arm (search, i)->cost > 0;
  }
  return known ? sum / known : 1 / fmax (arm->detail, 1);
}

static gint
choose (const NoveltySearch *search)
{
  gint next = NOVELTY_NO_ARM;
  gdouble highest = -1;

  for (guint i = 0; i < search->arms->len; i++) {
    const NoveltyArm *arm = novelty_search_arm (search, i);

    if (!novelty_arm_is_open (arm) || arm->claimed ||
        !(is_suspect (search, i) || needs_closeup (search)))
      continue;
    /* No view says as much for its price as the first. */
    if (arm->views == 0)
      return (gint) i;

    gdouble worth = (arm->belief + (search->settings.is_map ? CURIOSITY : 0)) /
        cost_of (search, arm);

    if ((gint) i == search->chosen)
      worth *= LOYALTY;
    if (worth > highest) {
      highest = worth;
      next = (gint) i;
    }
  }
  return next;
}

void
novelty_bayes_decide (NoveltySearch *search, gboolean complete)
{
  guint arms = search->arms->len;

  for (guint i = 0; i < arms; i++)
    if (!novelty_search_arm (search, i)->claimed)
      novelty_search_arm (search, i)->belief = 0;
  for (guint i = 0; i < search->queries->len; i++) {
    NoveltyQuery *query = novelty_search_query (search, i);

    for (guint arm = 0; arm < arms; arm++)
      novelty_query_scores (query)[arm] = weigh (search, query, arm);
    if (!query->settled) {
      update_beliefs (search, query);
      find_if_odds_exceed (search, query, sure_odds (search));
    }
  }

  /* Only once nothing is left to look at can anything be absent. */
  search->chosen = choose (search);
  if (!complete || search->chosen != NOVELTY_NO_ARM)
    return;
  for (guint i = 0; i < search->queries->len; i++)
    if (!novelty_search_query (search, i)->settled)
      conclude (search, novelty_search_query (search, i));
}

void
novelty_bayes_mark_appeared (NoveltySearch *search)
{
  for (guint i = 0; i < search->arms->len; i++)
    novelty_search_arm (search, i)->appeared = has_appeared (search, i);
}
