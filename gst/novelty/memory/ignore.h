/* SPDX-License-Identifier: LGPL-2.1-or-later */

/* The parts of the frame that the user wants left alone. */

#pragma once

#include "box.h"

/* Immutable and reference-counted. */
typedef struct _NoveltyIgnore NoveltyIgnore;

/* @mask has @width x @height bytes, bright where the frame is ignored. It may
 * be NULL, and so may @boxes, an array of NoveltyBox. */
NoveltyIgnore *novelty_ignore_new (
    GArray *boxes, GBytes *mask, guint width, guint height);
NoveltyIgnore *novelty_ignore_ref (NoveltyIgnore *ignore);
void novelty_ignore_unref (NoveltyIgnore *ignore);

/* Whether a fair part of @box is ignored. */
gboolean novelty_ignore_covers (
    const NoveltyIgnore *ignore, const NoveltyBox *box);
