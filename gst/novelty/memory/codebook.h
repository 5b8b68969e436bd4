/* SPDX-License-Identifier: LGPL-2.1-or-later */

/* A copy of a network's float weights, laid out to be searched quickly. */

#pragma once

#include "gwr.h"

typedef struct _NoveltyCodebook NoveltyCodebook;

NoveltyCodebook *novelty_codebook_new (const NoveltyGwr *gwr, gsize length);
void novelty_codebook_free (NoveltyCodebook *codebook);

/* The index of the node that is nearest to @values. */
guint novelty_codebook_find (
    const NoveltyCodebook *codebook, const gfloat *values);
