/* SPDX-License-Identifier: LGPL-2.1-or-later */

#include "winners.h"

#include <string.h>

#define REACH (NOVELTY_PATCH_SIZE / 2 / NOVELTY_MAP_STEP)

static gint
find_first (const gint16 *values, gint16 wanted)
{
  gint at = 0;

  while (values[at] != wanted)
    at++;
  return at;
}

/* Makes the values round a point negative. */
static void
suppress (NoveltyPlane *map, gint16 *row_tops, gint x, gint y)
{
  gint left = MAX (x - REACH, 0), right = MIN (x + REACH + 1, map->width);

  for (gint i = MAX (y - REACH, 0); i < MIN (y + REACH + 1, map->height); i++) {
    gint16 *row = novelty_plane_row (map, i);

    memset (row + left, 0xff, (right - left) * sizeof (gint16));
    row_tops[i] = novelty_greatest (row, map->width);
  }
}

/* Centres a patch on a point of the map as nearly as the picture allows. */
static void
place (gint *start, gint *length, gint point, gint map_length)
{
  gint room = map_length * NOVELTY_MAP_STEP;
  gint centre = point * NOVELTY_MAP_STEP + NOVELTY_MAP_STEP / 2;

  *length = MIN (NOVELTY_PATCH_SIZE, room);
  *start = CLAMP (centre - *length / 2, 0, room - *length);
}

void
novelty_pick_winners (
    NoveltyPatches *patches, NoveltyPlane *map, gint16 *row_tops)
{
  for (gint y = 0; y < map->height; y++)
    row_tops[y] = novelty_greatest (novelty_plane_row (map, y), map->width);

  gint16 highest = novelty_greatest (row_tops, map->height), top = highest;

  for (patches->count = 0; patches->count < NOVELTY_MAX_PATCHES && top >= 0;
       top = novelty_greatest (row_tops, map->height)) {
    NoveltyPatch *patch = &patches->patch[patches->count++];
    gint y = find_first (row_tops, top);
    gint x = find_first (novelty_plane_row (map, y), top);

    place (&patch->x, &patch->width, x, map->width);
    place (&patch->y, &patch->height, y, map->height);
    patch->saliency = (gdouble) top / MAX (highest, 1);
    suppress (map, row_tops, x, y);
  }
}
