/* SPDX-License-Identifier: LGPL-2.1-or-later */

/* A salient patch has one size however near its object is. This finds the
 * object's own box, which grows as the camera approaches. */

#pragma once

#include "pyramid.h"

/* Returns a NoveltyPatch round each thing that stands out from a smooth ground
 * and touches one of the @salient patches. */
GArray *novelty_find_objects (
    const NoveltyPicture *picture, const NoveltyPatches *salient);
