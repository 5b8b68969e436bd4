/* SPDX-License-Identifier: LGPL-2.1-or-later */

/* The paper's network against its equations 7 to 11, in double precision. */

#include "memory/any-memory.h"

#include <gst/check/check.h>
#include <math.h>

/* Not a multiple of any vector's length. */
#define LENGTH 11
#define STEPS 800
#define CLUSTERS 6

static const NoveltyGwrParams variants[] = {
  { 0.9, 0.5, 0.1, 0.1, 3.33, 1.05, 1, 1, 50 }, /* the paper's */
  { 0.8, 0.3, 0.3, 0.5, 5, 1.2, 0.9, 1, 1 },
};

typedef struct
{
  gint count, removed;
  gboolean alive[STEPS];
  gdouble w[STEPS][LENGTH], h[STEPS];
  gint age[STEPS][STEPS]; /* -1 where there is no edge */
} Reference;

/* Equation 8. */
static gdouble
activation (const Reference *net, gint node, const gfloat *input)
{
  gdouble sum = 0;

  for (gint k = 0; k < LENGTH; k++)
    sum += pow (input[k] - net->w[node][k], 2);
  return exp (-sqrt (sum));
}

static gint
most_active (const Reference *net, const gfloat *input, gint except)
{
  gint best = -1;

  for (gint i = 0; i < net->count; i++)
    if (net->alive[i] && i != except &&
        (best < 0 ||
            activation (net, i, input) > activation (net, best, input)))
      best = i;
  return best;
}

static void
set_age (Reference *net, gint a, gint b, gint age)
{
  net->age[a][b] = net->age[b][a] = age;
}

static gint
insert (
    Reference *net, const NoveltyGwrParams *p, const gfloat *input, gint winner)
{
  for (gint k = 0; k < LENGTH; k++)
    net->w[net->count][k] =
        winner < 0 ? input[k] : (input[k] + net->w[winner][k]) / 2;
  net->h[net->count] = p->initial_habituation;
  net->alive[net->count] = TRUE;
  return net->count++;
}

/* Equations 7 and 9. */
static void
train (Reference *net, const NoveltyGwrParams *p, gint node,
    const gfloat *input, gdouble epsilon, gdouble tau)
{
  for (gint k = 0; k < LENGTH; k++)
    net->w[node][k] += epsilon * (input[k] - net->w[node][k]);
  net->h[node] +=
      (p->alpha * (p->initial_habituation - net->h[node]) - p->stimulus) / tau;
}

static void
prune (Reference *net, const NoveltyGwrParams *p, gint winner, gint spared)
{
  for (gint i = 0; i < net->count; i++) {
    if (i == spared || net->age[winner][i] < 0)
      continue;

    gint age = net->age[winner][i] + 1, edges = 0;

    set_age (net, winner, i, age > (gint) p->max_edge_age ? -1 : age);
    for (gint j = 0; j < net->count; j++)
      edges += net->age[i][j] >= 0;
    net->alive[i] = edges > 0;
    net->removed += edges == 0;
  }
}

/* Returns the winner's habituation before the step. */
static gdouble
reference_learn (Reference *net, const NoveltyGwrParams *p, const gfloat *input)
{
  if (net->count < 2)
    return net->h[insert (net, p, input, -1)];

  gint winner = most_active (net, input, -1),
       second = most_active (net, input, winner), old_count = net->count;
  gdouble a_w = activation (net, winner, input), h_w = net->h[winner];
  gboolean grow =
      a_w < p->activation_threshold && h_w < p->habituation_threshold;
  gdouble epsilon = grow ? 0 : p->learning_rate;

  set_age (net, winner, second, grow ? -1 : 0);
  if (grow) {
    gint node = insert (net, p, input, winner);

    set_age (net, node, winner, 0);
    set_age (net, node, second, 0);
  }
  train (net, p, winner, input, epsilon, p->tau);
  for (gint i = 0; i < old_count; i++) {
    gdouble a_n = activation (net, i, input), eta = p->neighbour_rate;

    /* Equation 10, and 11 with distant neighbours the slower. */
    if (net->age[winner][i] >= 0)
      train (net, p, i, input, eta * a_n / a_w * epsilon,
          a_w / (eta * a_n) * p->tau);
  }
  prune (net, p, winner, grow ? old_count : second);
  return h_w;
}

static gint
counterpart (const Reference *net, const NoveltyNode *node)
{
  return most_active (net, novelty_node_weights (node), -1);
}

/* As the reference's edges are mutual and leave no node alone, so are these. */
static void
assert_same (const NoveltyGwr *gwr, const Reference *net)
{
  assert_equals_int (gwr->nodes->len, net->count - net->removed);
  for (guint n = 0; n < gwr->nodes->len; n++) {
    const NoveltyNode *node = novelty_gwr_node (gwr, n);
    gint i = counterpart (net, node);
    guint edges = 0;

    fail_unless (activation (net, i, novelty_node_weights (node)) > 1 - 1e-5);
    fail_unless (fabs (node->habituation - net->h[i]) < 1e-5);
    for (gint j = 0; j < net->count; j++)
      edges += net->age[i][j] >= 0;
    fail_unless (node->index == n && edges > 0 && node->edges->len == edges);
    for (guint e = 0; e < edges; e++) {
      NoveltyEdge edge = g_array_index (node->edges, NoveltyEdge, e);

      assert_equals_int (edge.age, net->age[i][counterpart (net, edge.to)]);
    }
  }
}

static void
assert_round_trip (NoveltyMemory *memory, const Reference *net)
{
  g_autoptr (GVariant) nodes =
      g_variant_ref_sink (novelty_gwr_to_variant (&memory->gwr));
  NoveltyGwr copy;

  novelty_gwr_init (&copy, memory->gwr.space);
  fail_unless (novelty_gwr_from_variant (&copy, nodes, memory->weights_size));
  assert_same (&copy, net);
  novelty_gwr_clear (&copy);
}

GST_START_TEST (test_network_follows_the_equations)
{
  const NoveltyMemorySettings settings = { variants[__i__ % 2],
    .max_bytes = G_MAXSIZE };
  const NoveltyShape shape = { "test", .length = LENGTH };
  g_autoptr (GRand) rand = g_rand_new_with_seed (__i__);
  g_autofree Reference *net = g_new0 (Reference, 1);
  NoveltyMemory *memory = novelty_memory_new (&shape);
  gfloat centres[CLUSTERS][LENGTH] = { { 0 } }, input[LENGTH];
  const NoveltyView view = { shape, .patches = input, .count = 1,
    .elapsed = 0.1 };

  memset (net->age, -1, sizeof net->age);
  for (gint step = 0; step < STEPS; step++) {
    gfloat *centre = centres[g_rand_int_range (rand, 0, CLUSTERS)];
    NoveltyJudgement judgement = { 0 };

    /* The clusters wander, which leaves old nodes behind. */
    for (gint k = 0; k < LENGTH; k++) {
      centre[k] += g_rand_double_range (rand, -0.02, 0.02);
      input[k] = centre[k] + g_rand_double_range (rand, -0.04, 0.04);
    }
    memory->class->learn (memory, &settings, &view, &judgement);
    fail_unless (fabs (judgement.habituation -
                     reference_learn (net, &settings.gwr, input)) < 1e-5,
        "step %d", step);
    if (step % 100 == 99)
      assert_same (&memory->gwr, net);
  }
  fail_unless (net->count > CLUSTERS && (__i__ % 2 == 0 || net->removed > 0));
  assert_round_trip (memory, net);
  novelty_memory_free (memory);
}
GST_END_TEST

static Suite *
network_suite (void)
{
  Suite *suite = suite_create ("network");
  TCase *tests = tcase_create ("general");

  suite_add_tcase (suite, tests);
  tcase_add_loop_test (tests, test_network_follows_the_equations, 0, 8);
  return suite;
}

GST_CHECK_MAIN (network)
