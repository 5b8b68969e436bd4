/* SPDX-License-Identifier: LGPL-2.1-or-later */

/* Moves between the scales of a pyramid. Each function overwrites @scratch, a
 * plane at least as large as the larger of the others. */

#pragma once

#include "plane.h"

/* Blurs @fine by [1 3 3 1] / 8 each way into @coarse, which is half its size.
 * The margins of @fine must repeat its edges. */
void novelty_reduce (
    NoveltyPlane *coarse, const NoveltyPlane *fine, NoveltyPlane *scratch);

/* The absolute difference between @centre and @surround, which is a quarter of
 * its size and is interpolated. The margins of @surround must repeat its
 * edges. */
void novelty_centre_surround (NoveltyPlane *feature, const NoveltyPlane *centre,
    const NoveltyPlane *surround, NoveltyPlane *scratch);
