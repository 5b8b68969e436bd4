/* SPDX-License-Identifier: LGPL-2.1-or-later */

/* The colours of an object, however it is turned. */

#pragma once

#include <glib.h>

#define NOVELTY_COLOUR_HUES 12
#define NOVELTY_COLOUR_LEVELS 3
/* Each hue, and grey, at each level of intensity. */
#define NOVELTY_COLOUR_BINS ((NOVELTY_COLOUR_HUES + 1) * NOVELTY_COLOUR_LEVELS)

/* Fills @bins from @side x @side RGB pixels. They hold square roots, so that
 * the cosine of two histograms is their Bhattacharyya coefficient. */
void novelty_colour_histogram (gfloat *bins, const guint8 *rgb, gint side);
