/* SPDX-License-Identifier: LGPL-2.1-or-later */

/* Finds, for each cell of a view, how far its network features are from the
 * most similar ones almost anywhere in several other views. They tell one thing
 * from another well enough to need little help from position, so they still
 * match when the route is taken along another line. */

#pragma once

#include "any-memory.h"

/* How far a match may lie, in cells. It keeps a fine grid's cost in bounds. */
#define NOVELTY_WIDE_REACH_X 12
#define NOVELTY_WIDE_REACH_Y 6

typedef struct _NoveltyWideMatcher NoveltyWideMatcher;

NoveltyWideMatcher *novelty_wide_matcher_new (const NoveltyShape *shape);
void novelty_wide_matcher_free (NoveltyWideMatcher *matcher);

/* @values and @views are whole descriptors; it reads their last planes. */
void novelty_wide_matcher_search (NoveltyWideMatcher *matcher,
    const guint8 *values, const guint8 *const *views, guint n_views,
    gfloat *distances);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (NoveltyWideMatcher, novelty_wide_matcher_free)
