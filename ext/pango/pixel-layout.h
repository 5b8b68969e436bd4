/* SPDX-License-Identifier: LGPL-2.1-or-later */

/* Where the components of a video format lie, so that the drawing code can
 * treat every plane as rows of plain bytes. */

#pragma once

#include <gst/video/video.h>

#define PIXEL_LAYOUT_FORMATS \
  "{ NV12, NV21, I420, YV12, Y42B, Y444, YUY2, UYVY, GRAY8, RGB, BGR, RGBx, " \
  "BGRx, xRGB, xBGR, RGBA, BGRA, ARGB, ABGR }"

/* Stands for the alpha or padding byte, where there is one. */
#define COMPONENT_OPAQUE GST_VIDEO_COMP_A

typedef struct
{
  guint8 r, g, b;
} Rgb;

/* Y, U and V, or R, G and B, in the stream's own colorimetry. */
typedef struct
{
  guint8 component[GST_VIDEO_MAX_COMPONENTS];
} Pixel;

/* A row is a run of groups: the fewest pixels that fill whole bytes. */
typedef struct
{
  guint x_shift; /* a group covers 1 << x_shift pixels */
  guint y_shift; /* a row covers 1 << y_shift lines */
  gint group_bytes;
  guint8 component_of_byte[4];
  gint row_bytes;
} PlaneLayout;

typedef struct
{
  GstVideoInfo info;
  guint n_planes;
  PlaneLayout planes[GST_VIDEO_MAX_PLANES];
} PixelLayout;

void pixel_layout_init (PixelLayout *layout, const GstVideoInfo *info);
Pixel pixel_layout_encode (const PixelLayout *layout, Rgb rgb);
