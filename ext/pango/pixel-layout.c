/* SPDX-License-Identifier: LGPL-2.1-or-later */

#include "pixel-layout.h"

#include <math.h>
#include <string.h>

static void
plane_layout_init (PlaneLayout *plane, const GstVideoInfo *info, guint index)
{
  const GstVideoFormatInfo *format = info->finfo;

  *plane = (PlaneLayout){ 0 };
  memset (plane->component_of_byte, COMPONENT_OPAQUE,
      sizeof (plane->component_of_byte));

  for (guint c = 0; c < format->n_components; c++) {
    if (format->plane[c] != index)
      continue;
    plane->x_shift = MAX (plane->x_shift, format->w_sub[c]);
    plane->y_shift = format->h_sub[c];
    plane->group_bytes = MAX (plane->group_bytes, format->pixel_stride[c]);
    for (guint byte = format->poffset[c];
         byte < sizeof (plane->component_of_byte);
         byte += format->pixel_stride[c])
      plane->component_of_byte[byte] = c;
  }
  plane->row_bytes =
      GST_VIDEO_SUB_SCALE (plane->x_shift, info->width) * plane->group_bytes;
}

void
pixel_layout_init (PixelLayout *layout, const GstVideoInfo *info)
{
  layout->info = *info;
  layout->n_planes = GST_VIDEO_INFO_N_PLANES (info);
  for (guint p = 0; p < layout->n_planes; p++)
    plane_layout_init (&layout->planes[p], info, p);
}

static void
rgb_to_ycbcr (GstVideoColorMatrix matrix, gdouble value[3])
{
  gdouble kr, kb;

  /* Grey formats name no matrix. */
  if (!gst_video_color_matrix_get_Kr_Kb (matrix, &kr, &kb))
    gst_video_color_matrix_get_Kr_Kb (GST_VIDEO_COLOR_MATRIX_BT601, &kr, &kb);

  gdouble r = value[0], g = value[1], b = value[2];

  value[0] = kr * r + (1 - kr - kb) * g + kb * b;
  value[1] = (b - value[0]) / (2 * (1 - kb));
  value[2] = (r - value[0]) / (2 * (1 - kr));
}

Pixel
pixel_layout_encode (const PixelLayout *layout, Rgb rgb)
{
  const GstVideoInfo *info = &layout->info;
  gdouble value[] = { rgb.r / 255.0, rgb.g / 255.0, rgb.b / 255.0 };
  gint offset[GST_VIDEO_MAX_COMPONENTS], scale[GST_VIDEO_MAX_COMPONENTS];
  Pixel pixel = { .component[COMPONENT_OPAQUE] = 255 };

  if (!GST_VIDEO_INFO_IS_RGB (info))
    rgb_to_ycbcr (info->colorimetry.matrix, value);
  gst_video_color_range_offsets (
      info->colorimetry.range, info->finfo, offset, scale);
  for (guint c = 0; c < G_N_ELEMENTS (value); c++) {
    glong level = lround (offset[c] + scale[c] * value[c]);

    pixel.component[c] = CLAMP (level, 0, 255);
  }
  return pixel;
}
