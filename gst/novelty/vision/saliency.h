/* SPDX-License-Identifier: LGPL-2.1-or-later */

/* The saliency map of Vieira Neto and Nehmzow (2004), section 2.1. */

#pragma once

#include "pyramid.h"

typedef struct _NoveltySaliency NoveltySaliency;

/* Allocates all that pictures of this size need. */
NoveltySaliency *novelty_saliency_new (gint width, gint height);
void novelty_saliency_free (NoveltySaliency *self);

/* Finds the most salient @patches of @picture, and writes the map to @heat,
 * with its highest at 255 and NOVELTY_MAP_STEP times smaller than the picture
 * each way. Either may be NULL. */
void novelty_saliency_run (NoveltySaliency *self, const NoveltyPicture *picture,
    NoveltyPatches *patches, guint8 *heat);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (NoveltySaliency, novelty_saliency_free)
