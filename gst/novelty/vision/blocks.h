/* SPDX-License-Identifier: LGPL-2.1-or-later */

#pragma once

#include "pyramid.h"

#define NOVELTY_BLOCK NOVELTY_PICTURE_STEP

/* Returns three planes, R, G and B, with the sum over each block of @picture.
 * Free them with g_free(). */
gint *novelty_sum_blocks (const NoveltyPicture *picture);

/* From those @sums, three planes with the mean of each cell of a grid
 * over the picture. Free the result with g_free(). */
guint8 *novelty_get_brightness (
    const NoveltyPicture *picture, const gint *sums, gsize columns, gsize rows);
