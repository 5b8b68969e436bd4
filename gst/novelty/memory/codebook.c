/* SPDX-License-Identifier: LGPL-2.1-or-later */

#include "codebook.h"
#include "vision/simd.h"

#include <math.h>

/* Nodes that are compared at once. */
#define BLOCK 32

/* For each block of nodes: half their squared lengths, then each weight in
 * turn. The nearest node has the least of that half less its dot product. */
struct _NoveltyCodebook
{
  gsize blocks, length;
  gfloat numbers[];
};

NoveltyCodebook *
novelty_codebook_new (const NoveltyGwr *gwr, gsize length)
{
  gsize count = gwr->nodes->len, blocks = (count + BLOCK - 1) / BLOCK;
  NoveltyCodebook *codebook = g_malloc0 (
      sizeof *codebook + blocks * BLOCK * (length + 1) * sizeof (gfloat));

  codebook->blocks = blocks;
  codebook->length = length;
  for (gsize n = 0; n < blocks * BLOCK; n++) {
    gfloat *column =
        codebook->numbers + n / BLOCK * BLOCK * (length + 1) + n % BLOCK;

    if (n >= count) {
      column[0] = INFINITY;
      continue;
    }

    const gfloat *weights = novelty_node_weights (novelty_gwr_node (gwr, n));

    for (gsize i = 0; i < length; i++) {
      column[0] += weights[i] * weights[i] / 2;
      column[(i + 1) * BLOCK] = weights[i];
    }
  }
  return codebook;
}

void
novelty_codebook_free (NoveltyCodebook *codebook)
{
  g_free (codebook);
}

/* Leaves the best cost in each lane, and the block that it was found in. */
NOVELTY_VECTORISED static void
codebook_search (const NoveltyCodebook *codebook, const gfloat *values,
    gfloat *restrict best, guint *restrict found)
{
  const gfloat *numbers = codebook->numbers;

  for (guint block = 0; block < codebook->blocks;
       block++, numbers += BLOCK * (codebook->length + 1)) {
    gfloat costs[BLOCK];

    for (gsize k = 0; k < BLOCK; k++)
      costs[k] = numbers[k];
    for (gsize i = 0; i < codebook->length; i++) {
      const gfloat *weights = numbers + (i + 1) * BLOCK;
      gfloat value = values[i];

      /* Many bins of a hue histogram are empty. */
      if (value == 0)
        continue;

      for (gsize k = 0; k < BLOCK; k++)
        costs[k] -= value * weights[k];
    }
    for (gsize k = 0; k < BLOCK; k++) {
      gfloat before = best[k];
      guint was = found[k];

      found[k] = costs[k] < before ? block : was;
      best[k] = costs[k] < before ? costs[k] : before;
    }
  }
}

guint
novelty_codebook_find (const NoveltyCodebook *codebook, const gfloat *values)
{
  gfloat best[BLOCK];
  guint found[BLOCK] = { 0 }, lane = 0;

  for (gsize k = 0; k < BLOCK; k++)
    best[k] = INFINITY;
  codebook_search (codebook, values, best, found);
  for (guint k = 1; k < BLOCK; k++)
    lane = best[k] < best[lane] ? k : lane;
  return found[lane] * BLOCK + lane;
}
