/* SPDX-License-Identifier: LGPL-2.1-or-later */

#include "places.h"
#include "vision/simd.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

/* A gist is each channel's mean over these blocks of the view. */
#define GIST_COLUMNS 4
#define GIST_ROWS 4
#define GIST_BLOCKS ((gsize) GIST_COLUMNS * GIST_ROWS)
#define GIST_ALIGN 32

#define FAR G_MAXUINT
#define DISTANCE(places, i) g_array_index ((places)->distances, guint, i)
#define STAMP(places, i) g_array_index ((places)->stamps, guint64, i)

G_STATIC_ASSERT (sizeof (NoveltyPlace) == 24);

typedef struct
{
  const NoveltyPlaces *places;
  const NoveltyCells *cells;
  const guint8 *gist;
  NoveltyPlace header;
} Input;

NOVELTY_VECTORISED static void
places_measure (const NoveltyPlaces *places, guint *restrict distances,
    const guint8 *gist, gsize first, gsize count)
{
  gsize size = places->gist_size / GIST_ALIGN * GIST_ALIGN;
  gfloat scale = 256.0f / (gfloat) (places->memory->shape.length * GIST_BLOCKS);
  const guint8 *other = places->gists->data + first * size;

  for (gsize n = 0; n < count; n++, other += size) {
    gint sum = 0;

    for (gsize i = 0; i < size; i++)
      sum += abs (gist[i] - other[i]);
    distances[n] = (gint) ((gfloat) sum * scale);
  }
}

/* The view itself: midway between two views lies a double exposure. */
static GBytes *
seed (gconstpointer data, const NoveltyNode *winner)
{
  const Input *input = data;
  gsize size = input->places->memory->weights_size,
        cells = input->places->cells;
  NoveltyPlace *place = g_malloc0 (size);
  guint8 *planes = (guint8 *) (place + 1);

  *place = input->header;
  memcpy (planes + cells, input->cells->objectness, cells);
  memcpy (planes + 2 * cells, input->cells->brightness, 3 * cells);
  memcpy (planes + 5 * cells, input->cells->values,
      size - sizeof *place - 5 * cells);
  return g_bytes_new_take (place, size);
}

/* The network sees distances in units that put a visit to a place below 1. */
#define NETWORK_UNIT 2048.0

static gdouble
distance (gconstpointer data, const NoveltyNode *node)
{
  const Input *input = data;
  guint measured;

  places_measure (input->places, &measured, input->gist, node->index, 1);
  return measured / NETWORK_UNIT;
}

/* Places stay where they grew, and are not forgotten with their edges. */
static const NoveltyGwrSpace space = { seed, NULL, distance, TRUE };

void
novelty_places_init (NoveltyPlaces *places, NoveltyMemory *memory)
{
  const NoveltyShape *shape = &memory->shape;

  *places = (NoveltyPlaces){
    .memory = memory,
    .cells = (gsize) shape->columns * shape->rows,
    .gist_size = (shape->length * GIST_BLOCKS + GIST_ALIGN - 1) / GIST_ALIGN *
        GIST_ALIGN,
    .gists = g_byte_array_new (),
    .stamps = g_array_new (FALSE, FALSE, sizeof (guint64)),
    .distances = g_array_new (FALSE, FALSE, sizeof (guint)),
  };
  memory->weights_size =
      sizeof (NoveltyPlace) + places->cells * (5 + shape->length);
  novelty_gwr_init (&memory->gwr, &space);
}

void
novelty_places_clear (NoveltyPlaces *places)
{
  g_byte_array_unref (places->gists);
  g_array_unref (places->stamps);
  g_array_unref (places->distances);
}

/* The cells of block @block of @blocks, which overlaps its neighbours so that
 * the gist changes smoothly as the camera turns. */
static void
block_span (guint block, guint blocks, guint cells, guint *first, guint *end)
{
  guint overlap = cells / blocks / 3;

  *first = MAX (block * cells / blocks, overlap) - overlap;
  *end = MIN (((block + 1) * cells + blocks - 1) / blocks + overlap, cells);
}

void
novelty_places_make_gist (
    const NoveltyPlaces *places, guint8 *gist, const guint8 *values)
{
  const NoveltyShape *shape = &places->memory->shape;
  gsize columns = shape->columns;
  g_autofree guint *sums = g_new (guint, columns * shape->length);

  memset (gist, 0, places->gist_size);
  for (gint row = 0; row < GIST_ROWS; row++) {
    guint top, bottom, left, right;

    block_span (row, GIST_ROWS, shape->rows, &top, &bottom);
    memset (sums, 0, columns * shape->length * sizeof *sums);
    for (gsize c = 0; c < shape->length; c++)
      for (gsize y = top; y < bottom; y++)
        for (gsize x = 0; x < columns; x++)
          sums[c * columns + x] += values[c * places->cells + y * columns + x];

    for (gint column = 0; column < GIST_COLUMNS; column++) {
      block_span (column, GIST_COLUMNS, shape->columns, &left, &right);

      gfloat share = 1 / (gfloat) ((bottom - top) * (right - left));

      for (gsize c = 0; c < shape->length; c++) {
        guint sum = 0;

        for (gsize x = left; x < right; x++)
          sum += sums[c * columns + x];
        gist[c * GIST_BLOCKS + (gsize) row * GIST_COLUMNS + column] =
            (guint8) ((gfloat) sum * share + 0.5f);
      }
    }
  }
}

gfloat
novelty_places_correlate (
    const NoveltyPlaces *places, const guint8 *a, const guint8 *b)
{
  gint64 ab = 0, aa = 1, bb = 1, blocks = (gint64) GIST_BLOCKS;

  for (gsize c = 0; c < places->memory->shape.length;
       c++, a += blocks, b += blocks) {
    gint64 sum_a = 0, sum_b = 0;

    for (gint i = 0; i < blocks; i++) {
      sum_a += a[i];
      sum_b += b[i];
      ab += blocks * a[i] * b[i];
      aa += blocks * a[i] * a[i];
      bb += blocks * b[i] * b[i];
    }
    ab -= sum_a * sum_b;
    aa -= sum_a * sum_a;
    bb -= sum_b * sum_b;
  }
  return (gfloat) ((gdouble) ab / sqrt ((gdouble) aa * (gdouble) bb));
}

static void
resize_index (NoveltyPlaces *places)
{
  guint count = places->memory->gwr.nodes->len;

  g_byte_array_set_size (places->gists, count * places->gist_size);
  g_array_set_size (places->stamps, count);
  g_array_set_size (places->distances, count);
}

static void
index_node (NoveltyPlaces *places, const NoveltyNode *node)
{
  novelty_places_make_gist (places,
      (guint8 *) novelty_place_gist (places, node),
      novelty_place_cells (places, node).values);
  STAMP (places, node->index) = novelty_place (node)->stamp;
  DISTANCE (places, node->index) = FAR;
}

void
novelty_places_index (NoveltyPlaces *places)
{
  resize_index (places);
  for (guint n = 0; n < places->stamps->len; n++)
    index_node (places, novelty_gwr_node (&places->memory->gwr, n));
}

static void
measure (NoveltyPlaces *places, const guint8 *gist, guint first, guint count)
{
  if (count)
    places_measure (places, &DISTANCE (places, first), gist, first, count);
}

void
novelty_places_scan (NoveltyPlaces *places, const guint8 *gist)
{
  measure (places, gist, 0, places->distances->len);
}

void
novelty_places_scan_some (NoveltyPlaces *places, const guint8 *gist,
    guint count, const NoveltyNeighbour *recent, guint n_recent)
{
  guint all = places->distances->len;

  if (count >= all || n_recent == 0) {
    novelty_places_scan (places, gist);
    return;
  }

  memset (places->distances->data, 0xff, all * sizeof (guint));
  places->sweep = places->sweep < all ? places->sweep : 0;
  measure (places, gist, places->sweep, MIN (count, all - places->sweep));
  places->sweep += count;
  for (guint i = 0; i < n_recent; i++) {
    const GArray *edges = recent[i].node->edges;

    measure (places, gist, recent[i].node->index, 1);
    for (guint e = 0; e < edges->len; e++)
      measure (
          places, gist, g_array_index (edges, NoveltyEdge, e).to->index, 1);
  }
}

guint
novelty_places_pick (const NoveltyPlaces *places, NoveltyNeighbour *nearest,
    guint count, guint64 stamp, guint64 margin)
{
  guint picked = 0, limit = FAR;

  for (guint n = 0; n < places->distances->len; n++) {
    guint measured = DISTANCE (places, n);

    if (measured >= limit ||
        MAX (STAMP (places, n), stamp) - MIN (STAMP (places, n), stamp) <
            margin)
      continue;

    guint i = picked < count ? picked++ : count - 1;

    for (; i > 0 && nearest[i - 1].distance > measured; i--)
      nearest[i] = nearest[i - 1];
    nearest[i] = (NoveltyNeighbour){ novelty_gwr_node (&places->memory->gwr, n),
      measured };
    if (picked == count)
      limit = nearest[count - 1].distance;
  }
  return picked;
}

NoveltyNode *
novelty_places_learn (NoveltyPlaces *places, const NoveltyCells *cells,
    const guint8 *gist, guint64 stamp, const NoveltyNeighbour *nearest,
    NoveltyNode *previous, gboolean grow)
{
  /* The paper's habituation. A view passes by once a lap, so growth cannot wait
   * for the winner to habituate: thresholds of 2 always let it. */
  const NoveltyGwrParams params = {
    .activation_threshold = grow ? 2 : 0,
    .habituation_threshold = 2,
    .neighbour_rate = 0.1,
    .tau = 3.33,
    .alpha = 1.05,
    .initial_habituation = 1,
    .stimulus = 1,
    .max_edge_age = 50,
  };
  Input input = { places, cells, gist,
    { .stamp = stamp,
        .spacing = nearest ? nearest->distance : FAR,
        .witness = FAR,
        .stale = TRUE } };
  NoveltyGwr *gwr = &places->memory->gwr;

  /* With the last place as the runner-up, the edges trace the route. */
  NoveltyNode *grown = !nearest
      ? novelty_gwr_add (gwr, &params, &input)
      : novelty_gwr_learn (gwr, &params, &input, nearest->node,
            previous == nearest->node ? NULL : previous,
            nearest->distance / NETWORK_UNIT);

  if (!grown)
    return nearest ? nearest->node : NULL;
  resize_index (places);
  index_node (places, grown);
  return grown;
}

static NoveltyNode *
find_most_crowded (const NoveltyGwr *gwr)
{
  NoveltyNode *crowded = novelty_gwr_node (gwr, 0);

  for (guint n = 1; n < gwr->nodes->len; n++)
    if (novelty_place (novelty_gwr_node (gwr, n))->spacing <
        novelty_place (crowded)->spacing)
      crowded = novelty_gwr_node (gwr, n);
  return crowded;
}

gboolean
novelty_places_make_room (NoveltyPlaces *places, gsize max_bytes)
{
  NoveltyGwr *gwr = &places->memory->gwr;
  gsize room = MAX (max_bytes /
          (places->memory->weights_size + places->gist_size +
              NOVELTY_NODE_OVERHEAD),
      2);
  gboolean full = gwr->nodes->len >= room;

  while (gwr->nodes->len >= room) {
    NoveltyNode *crowded = find_most_crowded (gwr);
    guint index = crowded->index;
    NoveltyNeighbour nearest = { 0 };

    novelty_places_scan (places, novelty_place_gist (places, crowded));
    DISTANCE (places, index) = FAR;
    novelty_places_pick (places, &nearest, 1, 0, 0);
    /* What crowded it may have gone since. */
    if (nearest.distance > novelty_place (crowded)->spacing) {
      ((NoveltyPlace *) novelty_node_edit (crowded))->spacing =
          nearest.distance;
      continue;
    }

    novelty_gwr_remove (gwr, crowded);
    resize_index (places);
    if (index < gwr->nodes->len)
      index_node (places, novelty_gwr_node (gwr, index));
  }
  return full;
}
