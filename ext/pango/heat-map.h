/* SPDX-License-Identifier: LGPL-2.1-or-later */

/* Stretches a small map smoothly over the frame, in false colour. */

#pragma once

#include <gst/novelty/novelty.h>

#include "canvas.h"

typedef struct _HeatMap HeatMap;

HeatMap *heat_map_new (const PixelLayout *layout);
void heat_map_free (HeatMap *heat);

/* Draws nothing if @map has no values. */
void heat_map_draw (
    HeatMap *heat, const Canvas *canvas, const GstNoveltyMap *map);
