/* SPDX-License-Identifier: LGPL-2.1-or-later */

/* Itti, Koch and Niebur's operator N, which promotes a map with one strong peak
 * over a map with many alike. It only scales a map, so it is kept as a weight
 * beside the map until the map is added to others. */

#pragma once

#include "plane.h"

typedef struct
{
  /* No value of the map is greater. */
  gint16 top;
  /* What N makes of @top, from 0 to 1. */
  gdouble weight;
} NoveltyRating;

/* Rates @map, and zeroes its margins. A map that stays below @faintest is taken
 * for rounding noise, and has no weight. */
NoveltyRating novelty_rate (NoveltyPlane *map, gint16 faintest);

/* Adds up N of each of @count @maps, in units that fill the range of @sum. All
 * planes are of one size. */
void novelty_add_normalised (NoveltyPlane *sum, const NoveltyPlane *maps,
    const NoveltyRating *ratings, gint count);
