/* SPDX-License-Identifier: LGPL-2.1-or-later */

#include "blocks.h"
#include "simd.h"

#include <string.h>

NOVELTY_VECTORISED static void
blocks_sum_plane (gint *sums, const guint8 *plane, gsize width, gsize height)
{
  gsize columns = width / NOVELTY_BLOCK;

  for (gsize y = 0; y < height; y += NOVELTY_BLOCK, sums += columns) {
    /* A word holds a row of a block. Its bytes are added in pairs first. */
    for (gsize x = 0; x < columns; x++) {
      guint64 pairs = 0;

      for (gsize row = y; row < y + NOVELTY_BLOCK; row++) {
        guint64 word;

        memcpy (&word, plane + row * width + x * NOVELTY_BLOCK, sizeof word);
        pairs += (word & 0x00ff00ff00ff00ff) + (word >> 8 & 0x00ff00ff00ff00ff);
      }
      pairs += pairs >> 32;
      sums[x] = (gint) ((pairs + (pairs >> 16)) & 0xffff);
    }
  }
}

gint *
novelty_sum_blocks (const NoveltyPicture *picture)
{
  gsize blocks =
      (gsize) picture->width * picture->height / NOVELTY_BLOCK / NOVELTY_BLOCK;
  gint *sums = g_new (gint, 3 * blocks);

  for (gsize c = 0; c < 3; c++)
    blocks_sum_plane (
        sums + c * blocks, picture->rgb[c], picture->width, picture->height);
  return sums;
}

guint8 *
novelty_get_brightness (
    const NoveltyPicture *picture, const gint *sums, gsize columns, gsize rows)
{
  gsize across = picture->width / NOVELTY_BLOCK,
        down = picture->height / NOVELTY_BLOCK;
  guint8 *planes = g_malloc (3 * columns * rows), *mean = planes;

  for (gsize c = 0; c < 3; c++, sums += across * down) {
    for (gsize y = 0; y < rows; y++) {
      const gint *row = sums + y * down / rows * across;

      for (gsize x = 0; x < columns; x++)
        *mean++ = row[x * across / columns] / (NOVELTY_BLOCK * NOVELTY_BLOCK);
    }
  }
  return planes;
}
