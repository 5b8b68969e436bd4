/* SPDX-License-Identifier: LGPL-2.1-or-later */

#include "gwr.h"

#include <math.h>

#define EDGE(node, i) (&g_array_index ((node)->edges, NoveltyEdge, i))

static void
node_free (gpointer data)
{
  NoveltyNode *node = data;

  g_bytes_unref (node->weights);
  g_array_unref (node->edges);
  g_free (node);
}

static NoveltyNode *
append_node (NoveltyGwr *gwr, GBytes *weights, gdouble habituation)
{
  NoveltyNode *node = g_new (NoveltyNode, 1);

  *node = (NoveltyNode){ weights, habituation,
    g_array_new (FALSE, FALSE, sizeof (NoveltyEdge)), gwr->nodes->len, 0 };
  g_ptr_array_add (gwr->nodes, node);
  return node;
}

gpointer
novelty_node_edit (NoveltyNode *node)
{
  gsize size;
  gpointer data = g_bytes_unref_to_data (node->weights, &size);

  node->weights = g_bytes_new_take (data, size);
  return data;
}

static gint
find_edge (const NoveltyNode *from, const NoveltyNode *to)
{
  for (guint i = 0; i < from->edges->len; i++)
    if (EDGE (from, i)->to == to)
      return (gint) i;
  return -1;
}

static void
set_half_edge (NoveltyNode *from, NoveltyNode *to, guint age)
{
  NoveltyEdge edge = { to, age };
  gint i = find_edge (from, to);

  if (i < 0)
    g_array_append_val (from->edges, edge);
  else
    *EDGE (from, i) = edge;
}

static void
set_edge (NoveltyNode *a, NoveltyNode *b, guint age)
{
  set_half_edge (a, b, age);
  set_half_edge (b, a, age);
}

static void
cut_edge (NoveltyNode *a, NoveltyNode *b)
{
  g_array_remove_index (a->edges, find_edge (a, b));
  g_array_remove_index (b->edges, find_edge (b, a));
}

void
novelty_gwr_init (NoveltyGwr *gwr, const NoveltyGwrSpace *space)
{
  *gwr = (NoveltyGwr){ space, g_ptr_array_new_with_free_func (node_free) };
}

void
novelty_gwr_clear (NoveltyGwr *gwr)
{
  g_clear_pointer (&gwr->nodes, g_ptr_array_unref);
}

NoveltyNode *
novelty_gwr_add (
    NoveltyGwr *gwr, const NoveltyGwrParams *params, gconstpointer input)
{
  return append_node (
      gwr, gwr->space->seed (input, NULL), params->initial_habituation);
}

void
novelty_gwr_remove (NoveltyGwr *gwr, NoveltyNode *node)
{
  while (node->edges->len)
    cut_edge (node, EDGE (node, 0)->to);
  novelty_gwr_node (gwr, gwr->nodes->len - 1)->index = node->index;
  g_ptr_array_remove_index_fast (gwr->nodes, node->index);
}

/* Equation 9, one time step. A step never passes the level where it rests. */
static void
habituate (NoveltyNode *node, const NoveltyGwrParams *params, gdouble tau)
{
  gdouble rest = params->initial_habituation - params->stimulus / params->alpha;

  node->habituation +=
      MIN (params->alpha / tau, 1) * (rest - node->habituation);
  node->habituation = CLAMP (node->habituation, 0, 1);
}

static void
age_edges (NoveltyGwr *gwr, const NoveltyGwrParams *params, NoveltyNode *winner,
    const NoveltyNode *spared)
{
  for (guint i = winner->edges->len; i-- > 0;) {
    NoveltyEdge edge = *EDGE (winner, i);

    if (edge.to == spared)
      continue;
    if (edge.age < params->max_edge_age) {
      set_edge (winner, edge.to, edge.age + 1);
      continue;
    }
    cut_edge (winner, edge.to);
    if (edge.to->edges->len == 0 && !gwr->space->keep_lone_nodes)
      novelty_gwr_remove (gwr, edge.to);
  }
}

NoveltyNode *
novelty_gwr_learn (NoveltyGwr *gwr, const NoveltyGwrParams *params,
    gconstpointer input, NoveltyNode *winner, NoveltyNode *second,
    gdouble distance)
{
  const NoveltyGwrSpace *space = gwr->space;
  gboolean grow = exp (-distance) < params->activation_threshold &&
      winner->habituation < params->habituation_threshold;
  NoveltyNode *grown = NULL;

  if (second)
    set_edge (winner, second, 0);
  if (grow) {
    grown = append_node (
        gwr, space->seed (input, winner), params->initial_habituation);
    set_edge (grown, winner, 0);
    if (second) {
      set_edge (grown, second, 0);
      cut_edge (winner, second);
    }
  } else if (space->pull) {
    space->pull (input, winner, params->learning_rate);
  }

  habituate (winner, params, params->tau);
  for (guint i = 0; i < winner->edges->len; i++) {
    NoveltyNode *neighbour = EDGE (winner, i)->to;

    if (grow && neighbour == grown)
      continue;

    /* eta a_n / a_w, of equations 10 and 11. */
    gdouble share = params->neighbour_rate *
        exp (MIN (distance - space->distance (input, neighbour), 0));

    if (!grow && space->pull)
      space->pull (input, neighbour, share * params->learning_rate);
    if (share > 0)
      habituate (neighbour, params, params->tau / share);
  }
  age_edges (gwr, params, winner, grow ? grown : second);
  return grown;
}

GVariant *
novelty_gwr_to_variant (const NoveltyGwr *gwr)
{
  GVariantBuilder nodes;

  g_variant_builder_init (&nodes, G_VARIANT_TYPE (NOVELTY_GWR_VARIANT_TYPE));
  for (guint n = 0; n < gwr->nodes->len; n++) {
    const NoveltyNode *node = novelty_gwr_node (gwr, n);
    GVariantBuilder edges;

    g_variant_builder_init (&edges, G_VARIANT_TYPE ("a(uu)"));
    for (guint i = 0; i < node->edges->len; i++)
      g_variant_builder_add (
          &edges, "(uu)", EDGE (node, i)->to->index, EDGE (node, i)->age);
    g_variant_builder_add (&nodes, "(da(uu)@ay)", node->habituation, &edges,
        g_variant_new_from_bytes (
            G_VARIANT_TYPE_BYTESTRING, node->weights, TRUE));
  }
  return g_variant_builder_end (&nodes);
}

static gboolean
read_edges (NoveltyGwr *gwr, NoveltyNode *node, GVariant *entry)
{
  g_autoptr (GVariantIter) edges = NULL;
  guint to, age;

  g_variant_get_child (entry, 1, "a(uu)", &edges);
  while (g_variant_iter_next (edges, "(uu)", &to, &age)) {
    if (to >= gwr->nodes->len || to == node->index)
      return FALSE;
    set_half_edge (node, novelty_gwr_node (gwr, to), age);
  }
  return TRUE;
}

static gboolean
edges_are_mutual (const NoveltyGwr *gwr)
{
  for (guint n = 0; n < gwr->nodes->len; n++) {
    const NoveltyNode *node = novelty_gwr_node (gwr, n);

    for (guint i = 0; i < node->edges->len; i++)
      if (find_edge (EDGE (node, i)->to, node) < 0)
        return FALSE;
  }
  return TRUE;
}

gboolean
novelty_gwr_from_variant (NoveltyGwr *gwr, GVariant *nodes, gsize weights_size)
{
  gsize count = g_variant_n_children (nodes);

  for (gsize n = 0; n < count; n++) {
    g_autoptr (GVariant) weights = NULL;
    gdouble habituation;

    g_variant_get_child (nodes, n, "(da(uu)@ay)", &habituation, NULL, &weights);
    /* Wrong offsets in a file can put the weights anywhere. */
    if (g_variant_get_size (weights) != weights_size ||
        (guintptr) g_variant_get_data (weights) % sizeof (guint64) != 0 ||
        !(habituation >= 0 && habituation <= 1))
      return FALSE;
    append_node (gwr, g_variant_get_data_as_bytes (weights), habituation);
  }
  for (gsize n = 0; n < count; n++) {
    g_autoptr (GVariant) entry = g_variant_get_child_value (nodes, n);

    if (!read_edges (gwr, novelty_gwr_node (gwr, n), entry))
      return FALSE;
  }
  return edges_are_mutual (gwr);
}
