/* SPDX-License-Identifier: LGPL-2.1-or-later */

/* Fills and stamps, straight into a frame of any format in pixel-layout.h.
 * Everything is clipped to the frame. */

#pragma once

#include "pixel-layout.h"

#define ALPHA_OPAQUE 255

/* A colour, as one whole row of each plane. */
typedef struct
{
  guint8 *rows[GST_VIDEO_MAX_PLANES];
} Ink;

/* A shape's coverage of each byte of the first plane. In YUV it covers luma
 * only, which keeps small text sharp. */
typedef struct
{
  gint width, height;
  guint8 *coverage;
} Stencil;

typedef struct
{
  const PixelLayout *layout;
  GstVideoFrame *frame;
} Canvas;

void ink_init (Ink *ink, const PixelLayout *layout, Rgb rgb);
void ink_clear (Ink *ink);

void stencil_init (Stencil *stencil, const PixelLayout *layout,
    const guint8 *alpha, gint stride, gint width, gint height);
void stencil_clear (Stencil *stencil);

/* Subsampled components grow outwards to whole samples. */
void canvas_fill (
    const Canvas *canvas, GstVideoRectangle area, const Ink *ink, guint8 alpha);
/* Fills a band of @thickness just inside @area. */
void canvas_outline (const Canvas *canvas, GstVideoRectangle area,
    gint thickness, const Ink *ink, guint8 alpha);
void canvas_stamp (const Canvas *canvas, gint x, gint y, const Stencil *stencil,
    const Ink *ink);

static inline guint8 *
canvas_row (const Canvas *canvas, guint plane, gint row)
{
  return (guint8 *) GST_VIDEO_FRAME_PLANE_DATA (canvas->frame, plane) +
      (gssize) row * GST_VIDEO_FRAME_PLANE_STRIDE (canvas->frame, plane);
}
