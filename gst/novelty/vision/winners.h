/* SPDX-License-Identifier: LGPL-2.1-or-later */

/* Picks the most salient points of a map. */

#pragma once

#include "plane.h"
#include "pyramid.h"

/* Takes the highest point of @map, suppresses what its patch covers, and so on.
 * Overwrites @map, and @row_tops, which has room for a value for each row. */
void novelty_pick_winners (
    NoveltyPatches *patches, NoveltyPlane *map, gint16 *row_tops);
