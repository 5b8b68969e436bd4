/* SPDX-License-Identifier: LGPL-2.1-or-later */

/* Oriented energy: the magnitude of complex Gabor filters of 9x9 taps, with a
 * wavelength of 4 pixels and a Gaussian envelope of sigma 2 and sum 1. */

#pragma once

#include "plane.h"

/* The waves run at 0, 45, 90 and 135 degrees, from the right towards down. */
#define NOVELTY_ORIENTATIONS 4

/* The energy is multiplied by this, to keep a bit more of it. */
#define NOVELTY_GABOR_GAIN 2

/* All planes are of one size. The values of @intensity must be below 16384, and
 * its margins must repeat its edges. */
void novelty_gabor (
    NoveltyPlane energy[NOVELTY_ORIENTATIONS], const NoveltyPlane *intensity);
