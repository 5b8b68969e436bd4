/* SPDX-License-Identifier: LGPL-2.1-or-later */

#include "heat-map.h"

#include <string.h>

#include "blendorc.h"

/* Evenly spaced from 0 to 255. Brightness rises all the way, so that the map
 * also reads in grey. */
static const struct
{
  Rgb rgb;
  guint8 alpha;
} ramp[] = {
  { { 8, 8, 56 }, 110 },
  { { 72, 20, 132 }, 120 },
  { { 208, 44, 84 }, 150 },
  { { 255, 148, 24 }, 175 },
  { { 255, 248, 150 }, 195 },
};

/* One row of the map at the frame's width: a plane's bytes, then their alphas.
 * Side by side, one call interpolates both. */
typedef struct
{
  gint map_row;
  guint8 *bytes;
} Scanline;

struct _HeatMap
{
  Pixel pixel_of_value[256];
  guint8 alpha_of_value[256];
  Scanline scanlines[2]; /* of the even and the odd map row in use */
  guint8 *mixed;
};

/* A position between the centres of two cells. */
typedef struct
{
  gint before, after;
  guint weight; /* of @after, from 0 to 255 */
} Between;

static guint8
mix (guint from, guint to, guint weight)
{
  return (from * (255 - weight) + to * weight + 127) / 255;
}

HeatMap *
heat_map_new (const PixelLayout *layout)
{
  HeatMap *heat = g_new (HeatMap, 1);
  const guint last = G_N_ELEMENTS (ramp) - 1;

  for (guint value = 0; value < 256; value++) {
    guint i = MIN (value * last / 255, last - 1);
    guint weight = value * last - i * 255;
    Rgb from = ramp[i].rgb, to = ramp[i + 1].rgb;

    heat->pixel_of_value[value] = pixel_layout_encode (layout,
        (Rgb){ mix (from.r, to.r, weight), mix (from.g, to.g, weight),
            mix (from.b, to.b, weight) });
    heat->alpha_of_value[value] =
        mix (ramp[i].alpha, ramp[i + 1].alpha, weight);
  }

  /* At odd widths, NV12's chroma row is the longer one. */
  gsize longest_row = layout->planes[0].row_bytes + 1;

  heat->scanlines[0].bytes = g_malloc_n (2, longest_row);
  heat->scanlines[1].bytes = g_malloc_n (2, longest_row);
  heat->mixed = g_malloc_n (2, longest_row);
  return heat;
}

void
heat_map_free (HeatMap *heat)
{
  g_free (heat->scanlines[0].bytes);
  g_free (heat->scanlines[1].bytes);
  g_free (heat->mixed);
  g_free (heat);
}

/* The width of one of @samples in cells, with 24 bits after the point. */
static gint64
sample_step (guint cells, gint samples)
{
  return ((gint64) cells << 24) / samples;
}

static inline Between
locate (gint sample, gint64 step, guint cells)
{
  gint64 position = MAX (sample * step + step / 2 - (1 << 23), 0);
  gint before = (gint) (position >> 24);

  return (Between){ before, MIN (before + 1, (gint) cells - 1),
    (position >> 16) & 255 };
}

static const guint8 *
get_scanline (HeatMap *heat, const PlaneLayout *plane, const GstNoveltyMap *map,
    gint map_row)
{
  Scanline *scanline = &heat->scanlines[map_row % 2];

  if (scanline->map_row == map_row)
    return scanline->bytes;

  const guint8 *cells = (const guint8 *) g_bytes_get_data (map->values, NULL) +
      (gsize) map_row * map->width;
  const gint groups = plane->row_bytes / plane->group_bytes;
  const gint64 step = sample_step (map->width, groups);
  guint8 *colour = scanline->bytes, *alpha = colour + plane->row_bytes;

  for (gint group = 0; group < groups; group++) {
    Between at = locate (group, step, map->width);
    guint8 left = cells[at.before], right = cells[at.after];
    guint8 group_alpha = mix (
        heat->alpha_of_value[left], heat->alpha_of_value[right], at.weight);

    for (gint byte = 0; byte < plane->group_bytes; byte++) {
      guint c = plane->component_of_byte[byte];

      *colour++ = mix (heat->pixel_of_value[left].component[c],
          heat->pixel_of_value[right].component[c], at.weight);
      *alpha++ = group_alpha;
    }
  }
  scanline->map_row = map_row;
  return scanline->bytes;
}

static void
draw_plane (
    HeatMap *heat, const Canvas *canvas, guint p, const GstNoveltyMap *map)
{
  const PlaneLayout *plane = &canvas->layout->planes[p];
  const gint bytes = plane->row_bytes;
  const gint rows =
      GST_VIDEO_SUB_SCALE (plane->y_shift, canvas->layout->info.height);
  const gint64 step = sample_step (map->height, rows);

  heat->scanlines[0].map_row = heat->scanlines[1].map_row = -1;
  for (gint row = 0; row < rows; row++) {
    Between at = locate (row, step, map->height);

    memcpy (heat->mixed, get_scanline (heat, plane, map, at.before),
        2 * (gsize) bytes);
    novelty_orc_blend (heat->mixed, 0,
        get_scanline (heat, plane, map, at.after), 0, (gint) at.weight,
        255 - (gint) at.weight, 2 * bytes, 1);
    novelty_orc_blend_masked (canvas_row (canvas, p, row), 0, heat->mixed, 0,
        heat->mixed + bytes, 0, bytes, 1);
  }
}

void
heat_map_draw (HeatMap *heat, const Canvas *canvas, const GstNoveltyMap *map)
{
  if (!map->values)
    return;

  g_return_if_fail (map->width > 0 && map->height > 0);
  g_return_if_fail (
      g_bytes_get_size (map->values) >= (gsize) map->width * map->height);

  for (guint p = 0; p < canvas->layout->n_planes; p++)
    draw_plane (heat, canvas, p, map);
}
