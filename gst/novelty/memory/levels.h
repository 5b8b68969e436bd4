/* SPDX-License-Identifier: LGPL-2.1-or-later */

#pragma once

#include "any-memory.h"

/* Writes the descriptors of @view to @to, with each channel's levels matched to
 * @place. That takes out what the describer has left of a change of light, the
 * loss of contrast in haze, and the loss of colour at night. */
void novelty_match_levels (const NoveltyShape *shape, guint8 *to,
    const NoveltyCells *view, const NoveltyCells *place);
