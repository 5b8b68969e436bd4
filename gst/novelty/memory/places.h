/* SPDX-License-Identifier: LGPL-2.1-or-later */

/* The places: nodes of the network that each hold the descriptors of one view,
 * with an index of their gists to find the nearest by. */

#pragma once

#include "any-memory.h"

/* A node's weights begin with this. Then come planes with a byte for each cell:
 * how badly other places explain it, its objectness, its mean red, green and
 * blue, and its descriptor. */
typedef struct
{
  guint64 stamp; /* milliseconds of learning before it grew; unique */
  guint32 dwell; /* milliseconds for which it was the nearest */
  guint32 spacing; /* at most the gist distance to the nearest older place */
  guint32 witness; /* gist distance to the nearest that it was rehearsed with */
  gint16 peak; /* its greatest surprise then, in thousandths */
  guint16 stale; /* whether it is due for rehearsal */
} NoveltyPlace;

typedef struct
{
  NoveltyNode *node;
  guint distance; /* between gists, in 256ths of a descriptor's step */
} NoveltyNeighbour;

typedef struct
{
  NoveltyMemory *memory;
  gsize cells, gist_size;
  GByteArray *gists; /* a row for each node */
  GArray *stamps;
  GArray *distances; /* from the last scan's gist to each node's */
  guint sweep; /* where the next partial scan starts */
} NoveltyPlaces;

/* Also initialises the network of @memory, whose shape is set. */
void novelty_places_init (NoveltyPlaces *places, NoveltyMemory *memory);
void novelty_places_clear (NoveltyPlaces *places);

/* Indexes the nodes that were read from a file. */
void novelty_places_index (NoveltyPlaces *places);

/* Writes the gist_size bytes that stand for a whole view. */
void novelty_places_make_gist (
    const NoveltyPlaces *places, guint8 *gist, const guint8 *values);

/* From -1 to 1, how alike two gists are in their layout. */
gfloat novelty_places_correlate (
    const NoveltyPlaces *places, const guint8 *a, const guint8 *b);

/* Measures the distance from @gist to every place. */
void novelty_places_scan (NoveltyPlaces *places, const guint8 *gist);

/* Measures it to the next @count places in turn, and to @recent and their
 * neighbours in the network. The others count as far away. */
void novelty_places_scan_some (NoveltyPlaces *places, const guint8 *gist,
    guint count, const NoveltyNeighbour *recent, guint n_recent);

/* The nearest of the last scan, in order, without those whose stamps lie less
 * than @margin from @stamp. Returns how many there are, at most @count. */
guint novelty_places_pick (const NoveltyPlaces *places,
    NoveltyNeighbour *nearest, guint count, guint64 stamp, guint64 margin);

/* One step of the network. With @grow, or without a @nearest, the view becomes
 * a place. @previous was the last step's result, or NULL. */
NoveltyNode *novelty_places_learn (NoveltyPlaces *places,
    const NoveltyCells *cells, const guint8 *gist, guint64 stamp,
    const NoveltyNeighbour *nearest, NoveltyNode *previous, gboolean grow);

/* Removes the most crowded places until one more fits. Returns whether any
 * went, which spoils the last scan and all pointers to nodes. */
gboolean novelty_places_make_room (NoveltyPlaces *places, gsize max_bytes);

static inline const NoveltyPlace *
novelty_place (const NoveltyNode *node)
{
  return novelty_node_weights (node);
}

static inline const guint8 *
novelty_place_usual (const NoveltyNode *node)
{
  return (const guint8 *) (novelty_place (node) + 1);
}

static inline NoveltyCells
novelty_place_cells (const NoveltyPlaces *places, const NoveltyNode *node)
{
  const guint8 *objectness = novelty_place_usual (node) + places->cells;

  return (NoveltyCells){ objectness + 4 * places->cells, objectness,
    objectness + places->cells };
}

static inline const guint8 *
novelty_place_gist (const NoveltyPlaces *places, const NoveltyNode *node)
{
  return places->gists->data + node->index * places->gist_size;
}
