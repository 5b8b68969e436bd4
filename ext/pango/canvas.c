/* SPDX-License-Identifier: LGPL-2.1-or-later */

#include "canvas.h"

#include <string.h>

#include "blendorc.h"

void
ink_init (Ink *ink, const PixelLayout *layout, Rgb rgb)
{
  Pixel pixel = pixel_layout_encode (layout, rgb);

  *ink = (Ink){ 0 };
  for (guint p = 0; p < layout->n_planes; p++) {
    const PlaneLayout *plane = &layout->planes[p];

    ink->rows[p] = g_malloc (plane->row_bytes);
    for (gint i = 0; i < plane->row_bytes; i++)
      ink->rows[p][i] =
          pixel.component[plane->component_of_byte[i % plane->group_bytes]];
  }
}

void
ink_clear (Ink *ink)
{
  for (guint p = 0; p < G_N_ELEMENTS (ink->rows); p++)
    g_clear_pointer (&ink->rows[p], g_free);
}

static gint
first_plane_pixel_bytes (const PixelLayout *layout)
{
  return GST_VIDEO_INFO_COMP_PSTRIDE (&layout->info, 0);
}

void
stencil_init (Stencil *stencil, const PixelLayout *layout, const guint8 *alpha,
    gint stride, gint width, gint height)
{
  gint pixel_bytes = first_plane_pixel_bytes (layout);
  guint8 *out = g_malloc_n (height, (gsize) width * pixel_bytes);

  *stencil = (Stencil){ width, height, out };
  for (gint y = 0; y < height; y++)
    for (gint x = 0; x < width; x++)
      for (gint byte = 0; byte < pixel_bytes; byte++) {
        gboolean covered = GST_VIDEO_INFO_IS_RGB (&layout->info) ||
            layout->planes[0].component_of_byte[byte] == GST_VIDEO_COMP_Y;

        *out++ = covered ? alpha[y * stride + x] : 0;
      }
}

void
stencil_clear (Stencil *stencil)
{
  g_clear_pointer (&stencil->coverage, g_free);
}

/* Returns whether anything is left. */
static gboolean
clip (const Canvas *canvas, GstVideoRectangle *area)
{
  const GstVideoInfo *info = &canvas->layout->info;
  gint right = MIN (area->x + area->w, info->width);
  gint bottom = MIN (area->y + area->h, info->height);

  area->x = MAX (area->x, 0);
  area->y = MAX (area->y, 0);
  area->w = right - area->x;
  area->h = bottom - area->y;
  return area->w > 0 && area->h > 0;
}

/* Most rows are the side of a box, for which a call would cost more than the
 * copy: two moves of a constant @size cover anything up to twice that. */
static inline void
copy_short_rows (guint8 *to, gint stride, const guint8 *from, gint bytes,
    gint rows, gsize size)
{
  for (; rows > 0; rows--, to += stride) {
    memcpy (to, from, size);
    memcpy (to + bytes - size, from + bytes - size, size);
  }
}

static void
copy_rows (guint8 *to, gint stride, const guint8 *from, gint bytes, gint rows)
{
  if (bytes <= 2)
    copy_short_rows (to, stride, from, bytes, rows, 1);
  else if (bytes <= 4)
    copy_short_rows (to, stride, from, bytes, rows, 2);
  else if (bytes <= 8)
    copy_short_rows (to, stride, from, bytes, rows, 4);
  else
    for (; rows > 0; rows--, to += stride)
      memcpy (to, from, bytes);
}

void
canvas_fill (
    const Canvas *canvas, GstVideoRectangle area, const Ink *ink, guint8 alpha)
{
  if (!clip (canvas, &area))
    return;

  for (guint p = 0; p < canvas->layout->n_planes; p++) {
    const PlaneLayout *plane = &canvas->layout->planes[p];
    gint stride = GST_VIDEO_FRAME_PLANE_STRIDE (canvas->frame, p);
    gint left = (area.x >> plane->x_shift) * plane->group_bytes;
    gint bytes = GST_VIDEO_SUB_SCALE (plane->x_shift, area.x + area.w) *
            plane->group_bytes -
        left;
    gint top = area.y >> plane->y_shift;
    gint rows = GST_VIDEO_SUB_SCALE (plane->y_shift, area.y + area.h) - top;
    guint8 *to = canvas_row (canvas, p, top) + left;

    if (alpha == ALPHA_OPAQUE)
      copy_rows (to, stride, ink->rows[p], bytes, rows);
    else
      novelty_orc_blend (
          to, stride, ink->rows[p], 0, alpha, 255 - alpha, bytes, rows);
  }
}

void
canvas_outline (const Canvas *canvas, GstVideoRectangle area, gint thickness,
    const Ink *ink, guint8 alpha)
{
  gint inner_height = area.h - 2 * thickness;

  if (inner_height <= 0 || area.w <= 2 * thickness) {
    canvas_fill (canvas, area, ink, alpha);
    return;
  }

  const GstVideoRectangle sides[] = {
    { area.x, area.y, area.w, thickness },
    { area.x, area.y + thickness, thickness, inner_height },
    { area.x + area.w - thickness, area.y + thickness, thickness,
        inner_height },
    { area.x, area.y + area.h - thickness, area.w, thickness },
  };

  for (guint i = 0; i < G_N_ELEMENTS (sides); i++)
    canvas_fill (canvas, sides[i], ink, alpha);
}

void
canvas_stamp (const Canvas *canvas, gint x, gint y, const Stencil *stencil,
    const Ink *ink)
{
  GstVideoRectangle area = { x, y, stencil->width, stencil->height };

  if (!clip (canvas, &area))
    return;

  gint pixel_bytes = first_plane_pixel_bytes (canvas->layout);
  gint left = area.x * pixel_bytes;
  gint hidden = ((area.y - y) * stencil->width + area.x - x) * pixel_bytes;

  novelty_orc_blend_masked (canvas_row (canvas, 0, area.y) + left,
      GST_VIDEO_FRAME_PLANE_STRIDE (canvas->frame, 0), ink->rows[0] + left, 0,
      stencil->coverage + hidden, stencil->width * pixel_bytes,
      area.w * pixel_bytes, area.h);
}
