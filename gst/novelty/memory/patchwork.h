/* SPDX-License-Identifier: LGPL-2.1-or-later */

#pragma once

#include "surprise.h"

/* Makes @patchwork: @view inside @box, and elsewhere only what is known
 * already.
 * @surprise has just measured @view against @nearest. Returns the memory that
 * the planes lie in, for g_free(). */
guint8 *novelty_patchwork_new (NoveltyCells *patchwork,
    const NoveltyCells *view, const NoveltyBox *box,
    const NoveltySurprise *surprise, const NoveltyNeighbour *nearest);
