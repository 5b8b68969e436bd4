/* SPDX-License-Identifier: LGPL-2.1-or-later */

/* Tries a coarse picture at every turn, size and place in a view. */

#pragma once

#include "tile.h"

typedef struct
{
  NoveltyPose pose;
  gfloat score;
} NoveltyGuess;

/* Fills @guesses with the @count best poses. @picture is flattened, and
 * @view blurred to match. Each aspect is the width over the height that the
 * picture had before it was made square. */
void novelty_sweep (NoveltyGuess *guesses, gint count,
    const NoveltyTile *picture, gfloat picture_aspect, const NoveltyTile *view,
    gfloat view_aspect);

/* Keeps @guesses in order, and drops the worst. */
void novelty_guesses_insert (
    NoveltyGuess *guesses, gint count, const NoveltyGuess *guess);
