/* SPDX-License-Identifier: LGPL-2.1-or-later */

/* The hue histogram of Vieira Neto and Nehmzow (2004), section 2.2. */

#pragma once

#include "pyramid.h"

#define NOVELTY_HUE_BINS 32

/* Bin m is centred on the hue pi - 2 pi m / NOVELTY_HUE_BINS, with red at 0.
 * Pixels weigh as their saturation and the bins add up to 1. A patch without
 * colour gives equal bins. */
void novelty_hue_histogram (gfloat bins[NOVELTY_HUE_BINS],
    const NoveltyPicture *picture, const NoveltyPatch *patch);
