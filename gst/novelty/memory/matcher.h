/* SPDX-License-Identifier: LGPL-2.1-or-later */

/* Finds, for each cell of a view, the most similar cell at or near the same
 * position in any of several other views. */

#pragma once

#include "any-memory.h"

/* The most views that one search can try. */
#define NOVELTY_MATCHER_MAX_VIEWS 64

typedef struct _NoveltyMatcher NoveltyMatcher;

typedef struct
{
  guint view; /* index into the views that were tried */
  guint cell;
} NoveltyOrigin;

NoveltyMatcher *novelty_matcher_new (const NoveltyShape *shape);
void novelty_matcher_free (NoveltyMatcher *matcher);

/* The share of the detail in @values that lies at the same position in @other,
 * to within @tolerance cells, give or take a distance of @noise. */
gfloat novelty_matcher_alignment (NoveltyMatcher *matcher, const guint8 *values,
    const guint8 *other, gfloat tolerance, gfloat noise);

/* Gives each cell's distance to its best match, and where that is. A match
 * elsewhere in the frame costs little at @stiffness 0 and much at 1. */
void novelty_matcher_search (NoveltyMatcher *matcher, const guint8 *values,
    const guint8 *const *views, guint n_views, gfloat stiffness,
    gfloat *distances, NoveltyOrigin *origins);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (NoveltyMatcher, novelty_matcher_free)
