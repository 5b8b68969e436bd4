/* SPDX-License-Identifier: LGPL-2.1-or-later */

/* The policies on random arms whose cosines to the query are known. */

#include "bandit/search.h"

#include <gst/check/check.h>
#include <math.h>

#define MAX_ARMS 6
#define MAX_VIEWS 9
#define ROUNDS 200

typedef struct
{
  guint arms, lengths[MAX_ARMS];
  gfloat cosines[MAX_ARMS][MAX_VIEWS];
  NoveltySearch *search;
} World;

static GstNoveltyCandidate candidate = { .w = 1, .h = 1 };

static void
world_init (World *world, GRand *rand, const NoveltySearchSettings *settings)
{
  world->search = novelty_search_new (settings);
  world->arms = g_rand_int_range (rand, 1, MAX_ARMS + 1);
  novelty_search_add_query (
      world->search, &(NoveltyLook){ &candidate, (gfloat[]){ 1, 0 }, 2 });
  for (guint i = 0; i < world->arms; i++) {
    novelty_search_add_arm (world->search);
    world->lengths[i] = g_rand_int_range (rand, 1, MAX_VIEWS + 1);
    for (guint k = 0; k < MAX_VIEWS; k++)
      world->cosines[i][k] = (gfloat) g_rand_double_range (rand, -1, 1);
  }
  novelty_search_decide (world->search, TRUE);
}

static void
pull (World *world, gint index, gdouble detail)
{
  assert_equals_int (world->search->chosen, index);

  NoveltyArm *arm = novelty_search_arm (world->search, index);
  gfloat cosine = world->cosines[index][arm->views];

  candidate.detail = detail;
  novelty_search_observe (world->search, index,
      &(NoveltyLook){ &candidate,
          (gfloat[]){ 3 * cosine, 3 * sqrtf (1 - cosine * cosine) }, 2 });
  arm->exhausted = arm->views == world->lengths[index];
  novelty_search_decide (world->search, TRUE);
}

/* Equation 2, over the first @seen views of each arm. */
static gint
highest (const World *world, const guint *seen, gboolean unfinished)
{
  gfloat top = -2;
  gint best = -1;

  for (guint i = 0; i < world->arms; i++)
    for (guint k = 0;
         k < seen[i] && !(unfinished && seen[i] == world->lengths[i]); k++)
      if (world->cosines[i][k] > top) {
        top = world->cosines[i][k];
        best = (gint) i;
      }
  return best;
}

static void
expect_pull (World *world, guint *seen, gint index)
{
  pull (world, index, 20);
  seen[index]++;
  assert_equals_int (novelty_search_query (world->search, 0)->best,
      highest (world, seen, FALSE));
}

GST_START_TEST (test_explore_commit_is_the_papers)
{
  g_autoptr (GRand) rand = g_rand_new_with_seed (1);

  for (guint round = 0; round < ROUNDS; round++) {
    NoveltySearchSettings settings = { NOVELTY_POLICY_EXPLORE_COMMIT,
      .explore = 1 + round % MAX_VIEWS };
    guint seen[MAX_ARMS] = { 0 };
    World world;

    world_init (&world, rand, &settings);
    for (guint k = 0; k < settings.explore; k++)
      for (guint i = 0; i < world.arms; i++)
        if (k < world.lengths[i])
          expect_pull (&world, seen, (gint) i);
    for (gint next; (next = highest (&world, seen, TRUE)) >= 0;)
      while (seen[next] < world.lengths[next])
        expect_pull (&world, seen, next);
    fail_unless (world.search->finished);
    assert_equals_int (novelty_search_query (world.search, 0)->verdict,
        GST_NOVELTY_VERDICT_FOUND);
    novelty_search_free (world.search);
  }
}
GST_END_TEST;

/* Returns the verdict when each view has so many times the detail of the last.
 */
static GstNoveltyVerdict
run_bayes (
    GRand *rand, NoveltyCompare compare, gdouble growth, gboolean block_one)
{
  NoveltySearchSettings settings = { .compare = compare,
    .confidence = NOVELTY_DEFAULT_CONFIDENCE };
  World world;

  world_init (&world, rand, &settings);

  g_autoptr (NoveltySearch) search = world.search;

  novelty_search_arm (search, 0)->unreachable = block_one;
  novelty_search_decide (search, TRUE);
  while (!search->finished) {
    const NoveltyArm *arm = novelty_search_arm (search, search->chosen);
    gdouble total = 0;

    fail_if (arm->exhausted || arm->unreachable);
    pull (&world, search->chosen, 8 * pow (growth, arm->views + 1));
    for (guint i = 0; i < world.arms; i++)
      total += novelty_search_arm (search, i)->belief;
    fail_unless (total > 0 && total < 1);
  }
  return novelty_search_query (search, 0)->verdict;
}

GST_START_TEST (test_bayes_concludes_only_from_near_views_of_all)
{
  g_autoptr (GRand) rand = g_rand_new_with_seed (2);

  /* The thumbnails are blank, and so fit nothing. */
  for (guint round = 0; round < ROUNDS / 10; round++) {
    fail_unless (run_bayes (rand, NOVELTY_COMPARE_AUTO, 2, FALSE) ==
        GST_NOVELTY_VERDICT_ABSENT);
    fail_unless (run_bayes (rand, NOVELTY_COMPARE_AUTO, 2, TRUE) ==
        GST_NOVELTY_VERDICT_UNDECIDED);
    fail_unless (run_bayes (rand, NOVELTY_COMPARE_AUTO, 1, FALSE) ==
        GST_NOVELTY_VERDICT_UNDECIDED);
    fail_if (run_bayes (rand, NOVELTY_COMPARE_EMBEDDING, 2, FALSE) ==
        GST_NOVELTY_VERDICT_ABSENT);
  }
}
GST_END_TEST;

GST_START_TEST (test_a_better_fit_is_never_weaker_evidence)
{
  for (gint detail = 4; detail < 100; detail += 3) {
    gdouble last = -INFINITY;

    for (gint percent = -100; percent <= 100; percent++) {
      NoveltyTally tally = { 0 };

      novelty_tally_add (&tally, percent / 100.0, detail);

      gdouble evidence = novelty_limit_evidence (
          novelty_weigh (&novelty_picture_cue, &tally, 1, 0), detail);

      fail_unless (
          evidence >= last - 1e-9, "detail %d, fit %d", detail, percent);
      last = evidence;
    }
  }
}
GST_END_TEST;

static Suite *
policies_suite (void)
{
  Suite *suite = suite_create ("policies");
  TCase *tc = tcase_create ("general");

  suite_add_tcase (suite, tc);
  tcase_add_test (tc, test_explore_commit_is_the_papers);
  tcase_add_test (tc, test_bayes_concludes_only_from_near_views_of_all);
  tcase_add_test (tc, test_a_better_fit_is_never_weaker_evidence);
  return suite;
}

GST_CHECK_MAIN (policies);
