/* SPDX-License-Identifier: LGPL-2.1-or-later */

#include "patchwork.h"

/* A thing shows in the cells this far round it too. */
#define HALO 1.5f
/* Beyond this many times the typical mismatch, a cell's best match is chance.
 */
#define EXPLAINED 2

static void
copy_cell (guint8 *to, const guint8 *from, gsize planes, gsize cells)
{
  for (gsize i = 0; i < planes * cells; i += cells)
    to[i] = from[i];
}

guint8 *
novelty_patchwork_new (NoveltyCells *patchwork, const NoveltyCells *view,
    const NoveltyBox *box, const NoveltySurprise *surprise,
    const NoveltyNeighbour *nearest)
{
  const NoveltyPlaces *places = surprise->places;
  const NoveltyShape *shape = &places->memory->shape;
  gsize cells = places->cells;
  guint8 *objectness = g_malloc (cells * (4 + shape->length)),
         *brightness = objectness + cells, *values = objectness + 4 * cells;
  gfloat x = HALO / (gfloat) shape->columns, y = HALO / (gfloat) shape->rows;
  NoveltyBox reach = { box->left - x, box->top - y, box->right + x,
    box->bottom + y };

  for (guint cell = 0; cell < cells; cell++) {
    NoveltyBox own = novelty_box_of_cell (cell, shape->columns, shape->rows);
    NoveltyOrigin origin = { 0, cell };
    NoveltyCells from = *view;

    if (novelty_box_overlap (&own, &reach) == 0) {
      if (surprise->mismatch[cell] < EXPLAINED * surprise->typical_mismatch)
        origin = surprise->origins[cell];
      from = novelty_place_cells (places, nearest[origin.view].node);
    }
    copy_cell (objectness + cell, from.objectness + origin.cell, 1, cells);
    copy_cell (brightness + cell, from.brightness + origin.cell, 3, cells);
    copy_cell (values + cell, from.values + origin.cell, shape->length, cells);
  }
  *patchwork = (NoveltyCells){ values, objectness, brightness };
  return objectness;
}
