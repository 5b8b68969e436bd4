/* SPDX-License-Identifier: LGPL-2.1-or-later */

/* Tells detail that the exposure has washed out from detail that has gone. */

#pragma once

#include "any-memory.h"

/* Lowers @mismatch to @calm in the cells that a change of exposure has clipped,
 * or has brought back from clipping. @now and @learnt are the brightness of the
 * view and of its place. */
void novelty_excuse_clipping (const NoveltyShape *shape, gfloat *mismatch,
    gfloat calm, const guint8 *now, const guint8 *learnt);
