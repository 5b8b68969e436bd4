/* SPDX-License-Identifier: LGPL-2.1-or-later */

/* The finest scale of the intensity and colour pyramids. */

#pragma once

#include "plane.h"
#include "pyramid.h"

/* One grey level in the intensity plane. */
#define NOVELTY_INTENSITY_ONE 48

/* Opponency runs from -3 to 3, and is stored with an offset. */
#define NOVELTY_OPPONENCY_ONE 4096
#define NOVELTY_OPPONENCY_ZERO (3 * NOVELTY_OPPONENCY_ONE)

/* Fills three planes of the size of @picture with I, R - G and B - Y. */
void novelty_split_channels (const NoveltyPicture *picture,
    NoveltyPlane *intensity, NoveltyPlane *red_green,
    NoveltyPlane *blue_yellow);
