/* SPDX-License-Identifier: LGPL-2.1-or-later */

#include "scenes.h"
#include "reference.h"
#include "vision/shrink.h"

#include <math.h>

Scene *
scene_new (gint width, gint height)
{
  gsize area = (gsize) width * height;
  Scene *scene = g_malloc0 (sizeof (Scene) + 3 * area);
  guint8 *planes = (guint8 *) (scene + 1);

  *scene =
      (Scene){ width, height, { planes, planes + area, planes + 2 * area } };
  return scene;
}

static void
blend (Scene *scene, gint x, gint y, guint32 colour, gdouble opacity)
{
  for (gint c = 0; c < 3; c++) {
    guint8 *value = &scene->rgb[c][y * scene->width + x];
    gint paint = (guint8) (colour >> (16 - 8 * c));

    *value += lround ((paint - *value) * opacity);
  }
}

void
scene_fill (Scene *scene, guint32 colour)
{
  FOR_EACH_PIXEL (scene, x, y)
    blend (scene, x, y, colour, 1);
}

void
scene_draw (Scene *scene, gdouble x, gdouble y, gdouble dx, gdouble dy,
    gdouble second_radius, guint32 colour)
{
  gdouble radius = sqrt (dx * dx + dy * dy);

  FOR_EACH_PIXEL (scene, i, j) {
    gdouble u = ((i - x) * dx + (j - y) * dy) / (radius * radius);
    gdouble v = ((j - y) * dx - (i - x) * dy) / (radius * second_radius);
    gdouble depth = (1 - sqrt (u * u + v * v)) * fmin (radius, second_radius);

    if (depth > -0.5)
      blend (scene, i, j, colour, fmin (depth + 0.5, 1));
  }
}

Scene *
scene_new_clutter (gint width, gint height, guint32 seed)
{
  g_autoptr (GRand) rand = g_rand_new_with_seed (seed);
  Scene *scene = scene_new (width, height);
  gint shapes = g_rand_int_range (rand, 3, 40);

  scene_fill (scene, g_rand_int (rand));
  for (gint i = 0; i < shapes; i++) {
    gdouble size = width / (2.0 + i), draws[5];

    for (gsize j = 0; j < G_N_ELEMENTS (draws); j++)
      draws[j] = g_rand_double (rand);
    scene_draw (scene, draws[0] * width, draws[1] * height, 1 + draws[2] * size,
        (draws[3] - 0.5) * size, 1 + draws[4] * size, g_rand_int (rand));
  }
  FOR_EACH_PIXEL (scene, x, y)
    blend (scene, x, y, g_rand_int (rand), 0.03);
  return scene;
}

GArray *
scene_formats (void)
{
  g_auto (GStrv) names = g_strsplit_set (NOVELTY_SHRINK_FORMATS, "{, }", -1);
  GArray *formats = g_array_new (FALSE, FALSE, sizeof (GstVideoFormat));

  for (gchar **name = names; *name; name++) {
    GstVideoFormat format = gst_video_format_from_string (*name);

    if (format != GST_VIDEO_FORMAT_UNKNOWN)
      g_array_append_val (formats, format);
  }
  return formats;
}

GstBuffer *
scene_to_frame (const Scene *scene, const GstVideoInfo *info)
{
  GstVideoInfo rgb_info;
  GstVideoFrame from, to;

  gst_video_info_set_format (
      &rgb_info, GST_VIDEO_FORMAT_RGBx, info->width, info->height);
  rgb_info.fps_n = info->fps_n;
  rgb_info.fps_d = info->fps_d;

  guint8 *pixel = g_malloc0 (rgb_info.size);
  g_autoptr (GstBuffer) rgb = gst_buffer_new_wrapped (pixel, rgb_info.size);
  GstBuffer *buffer =
      gst_buffer_new_wrapped (g_malloc0 (info->size), info->size);
  GstVideoConverter *converter =
      gst_video_converter_new (&rgb_info, info, NULL);

  FOR_EACH_PIXEL (info, x, y) {
    gint at = y * scene->height / info->height * scene->width +
        x * scene->width / info->width;

    for (gint c = 0; c < 3; c++)
      pixel[c] = scene->rgb[c][at];
    pixel += 4;
  }
  if (!gst_video_frame_map (&from, &rgb_info, rgb, GST_MAP_READ) ||
      !gst_video_frame_map (&to, info, buffer, GST_MAP_WRITE))
    g_error ("cannot map a frame");
  gst_video_converter_frame (converter, &from, &to);
  gst_video_frame_unmap (&from);
  gst_video_frame_unmap (&to);
  gst_video_converter_free (converter);
  return buffer;
}
