/* SPDX-License-Identifier: LGPL-2.1-or-later */

/* Turns the cells' evidence into boxes. */

#pragma once

#include "any-memory.h"

/* Appends a candidate for each peak of @evidence that might matter, and for the
 * best few whatever their height. A box reaches as far as @excess, which is
 * about 1 where nothing is new, stays high round its peak. */
void novelty_find_blobs (GArray *candidates, const gfloat *evidence,
    const gfloat *excess, guint columns, guint rows);
