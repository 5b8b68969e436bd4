/* SPDX-License-Identifier: LGPL-2.1-or-later */

/* Operations on fields: a float for each cell of a grid, row by row. */

#pragma once

#include <glib.h>

typedef struct _NoveltyBlur NoveltyBlur;

/* A Gaussian blur, with @sigma in cells. */
NoveltyBlur *novelty_blur_new (guint columns, guint rows, gfloat sigma);
void novelty_blur_free (NoveltyBlur *blur);

/* Near the border, averages over the cells that there are. @to may be @from. */
void novelty_blur_apply (NoveltyBlur *blur, gfloat *to, const gfloat *from);

/* For each cell, the share of the Gaussian that lies inside the grid. */
const gfloat *novelty_blur_get_coverage (const NoveltyBlur *blur);

/* Gives each cell the greatest value in and beside it. */
void novelty_widen (gfloat *field, gfloat *scratch, gsize columns, gsize rows);

/* The value that @share of the @count values lie below. Reorders them. */
gfloat novelty_quantile (gfloat *values, gsize count, gfloat share);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (NoveltyBlur, novelty_blur_free)
