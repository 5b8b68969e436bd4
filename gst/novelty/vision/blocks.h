/* SPDX-License-Identifier: LGPL-2.1-or-later */

#pragma once

#include "pyramid.h"

#define NOVELTY_BLOCK NOVELTY_PICTURE_STEP

/* Returns three planes, R, G and B, with the sum over each block of @picture.
 * Free them with g_free(). */
gint *novelty_sum_blocks (const NoveltyPicture *picture);
