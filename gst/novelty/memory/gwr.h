/* SPDX-License-Identifier: LGPL-2.1-or-later */

/* Marsland's Grow-When-Required network: growth, habituation and edges. What a
 * node's weights mean, and how the best nodes are found, is up to the caller.
 */

#pragma once

#include <glib.h>

typedef struct
{
  gdouble activation_threshold; /* a_T */
  gdouble habituation_threshold; /* h_T */
  gdouble learning_rate; /* epsilon */
  gdouble neighbour_rate; /* eta */
  gdouble tau, alpha;
  gdouble initial_habituation; /* h_0 */
  gdouble stimulus; /* S(t) */
  guint max_edge_age;
} NoveltyGwrParams;

typedef struct
{
  /* Shared with any save in progress: write through novelty_node_edit(). */
  GBytes *weights;
  gdouble habituation;
  GArray *edges; /* of NoveltyEdge; each is listed at both of its ends */
  guint index;
  gdouble last_won; /* for the caller to keep; not saved */
} NoveltyNode;

typedef struct
{
  NoveltyNode *to;
  guint age;
} NoveltyEdge;

/* Every function gets the input of the step in progress. */
typedef struct
{
  /* The weights of a new node; @winner is NULL for the first nodes. */
  GBytes *(*seed) (gconstpointer input, const NoveltyNode *winner);
  /* Moves @node a share @rate of the way to the input. May be NULL. */
  void (*pull) (gconstpointer input, NoveltyNode *node, gdouble rate);
  gdouble (*distance) (gconstpointer input, const NoveltyNode *node);
  /* Whether a node outlives its last edge. */
  gboolean keep_lone_nodes;
} NoveltyGwrSpace;

typedef struct
{
  const NoveltyGwrSpace *space;
  GPtrArray *nodes;
} NoveltyGwr;

#define NOVELTY_GWR_VARIANT_TYPE "a(da(uu)ay)"

/* About what a node takes beside its weights, in bytes. */
#define NOVELTY_NODE_OVERHEAD 320

void novelty_gwr_init (NoveltyGwr *gwr, const NoveltyGwrSpace *space);
void novelty_gwr_clear (NoveltyGwr *gwr);

/* Adds a node at the input, whatever the thresholds say. */
NoveltyNode *novelty_gwr_add (
    NoveltyGwr *gwr, const NoveltyGwrParams *params, gconstpointer input);

/* The last node takes the index of the one that is removed. */
void novelty_gwr_remove (NoveltyGwr *gwr, NoveltyNode *node);

/* One step of learning, with the input at @distance from @winner. @second may
 * be NULL. Returns the node that grew, if one did. */
NoveltyNode *novelty_gwr_learn (NoveltyGwr *gwr, const NoveltyGwrParams *params,
    gconstpointer input, NoveltyNode *winner, NoveltyNode *second,
    gdouble distance);

/* Returns a floating variant that shares the weights. */
GVariant *novelty_gwr_to_variant (const NoveltyGwr *gwr);

/* Fills an empty network. Fails on anything that to_variant() cannot give. */
gboolean novelty_gwr_from_variant (
    NoveltyGwr *gwr, GVariant *nodes, gsize weights_size);

/* Returns the node's weights, copied first if they are shared. */
gpointer novelty_node_edit (NoveltyNode *node);

static inline gconstpointer
novelty_node_weights (const NoveltyNode *node)
{
  return g_bytes_get_data (node->weights, NULL);
}

static inline NoveltyNode *
novelty_gwr_node (const NoveltyGwr *gwr, guint index)
{
  return g_ptr_array_index (gwr->nodes, index);
}
