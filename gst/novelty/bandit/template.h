/* SPDX-License-Identifier: LGPL-2.1-or-later */

/* A picture at one resolution, ready to be fitted to others by Baker and
 * Matthews' inverse compositional method. */

#pragma once

#include "tile.h"

typedef struct _NoveltyTemplate NoveltyTemplate;

/* @picture is already blurred to suit @side, a multiple of 4. */
NoveltyTemplate *novelty_template_new (const NoveltyTile *picture, gint side);
void novelty_template_free (NoveltyTemplate *self);

/* The flattened picture. */
const NoveltyTile *novelty_template_get_tile (const NoveltyTemplate *self);

/* Improves @pose, which maps the template onto @view, in @steps steps. Returns
 * the cosine between the two there, or 0 if no camera would see it so. */
gfloat novelty_template_fit (const NoveltyTemplate *self,
    const NoveltyTile *view, NoveltyPose *pose, gint steps);
