/* SPDX-License-Identifier: LGPL-2.1-or-later */

/* Describes each cell of the grid by the network's features there. */

#pragma once

#include "network.h"

#include <gst/novelty/novelty.h>
#include <gst/video/video.h>

typedef struct _NoveltyPatchGrid NoveltyPatchGrid;

/* @network must outlive the result. @output may be NULL, and @size 0, for the
 * network's own. */
NoveltyPatchGrid *novelty_patch_grid_new (
    NoveltyNetwork *network, const gchar *output, gint size);
void novelty_patch_grid_free (NoveltyPatchGrid *self);

/* Adds planes of @columns x @rows to the grid in @descriptors, or puts them in
 * the place of anything else that it holds. */
gboolean novelty_patch_grid_describe (NoveltyPatchGrid *self,
    const GstVideoFrame *frame, gint columns, gint rows,
    GstNoveltyDescriptors *descriptors, GError **error);
