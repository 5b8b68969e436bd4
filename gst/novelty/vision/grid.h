/* SPDX-License-Identifier: LGPL-2.1-or-later */

/* Describes every cell of a picture by its colour, intensity and orientation.
 * Exposure and white balance cancel out. docs/detector.md lists the channels.
 */

#pragma once

#include "pyramid.h"

#define NOVELTY_GRID_CELL NOVELTY_PICTURE_STEP
#define NOVELTY_GRID_CHANNELS 23

typedef struct _NoveltyGrid NoveltyGrid;

NoveltyGrid *novelty_grid_new (gint width, gint height);
void novelty_grid_free (NoveltyGrid *grid);
gboolean novelty_grid_fits (
    const NoveltyGrid *grid, const NoveltyPicture *picture);

/* Writes NOVELTY_GRID_CHANNELS planes to @values and one to @objectness, each
 * with a byte for every cell. */
void novelty_grid_describe (NoveltyGrid *grid, const NoveltyPicture *picture,
    guint8 *values, guint8 *objectness);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (NoveltyGrid, novelty_grid_free)
