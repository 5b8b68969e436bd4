/* SPDX-License-Identifier: LGPL-2.1-or-later */

#include "gwrnovelty-camera.h"
#include "../../../demo/noise.h"

/* Texels to a pixel, so that a pan does not move by whole pixels. */
#define FINENESS 2
#define COLUMNS (WALL_LENGTH * FINENESS)
#define ROWS (VIEW_HEIGHT * FINENESS)

/* Panels of muted colours, each with a grain of its own. */
static guint8 *
paint_wall (guint32 seed)
{
  guint8 *wall = g_malloc (3 * COLUMNS * ROWS), *texel = wall;

  for (gint row = 0; row < ROWS; row++) {
    for (gint column = 0; column < COLUMNS; column++) {
      gfloat x = (gfloat) column / FINENESS, y = (gfloat) row / FINENESS;
      gfloat u = x / 40, v = y / 45 + cell_noise (seed, u, -1);
      guint32 panel = hash (hash (seed, (gint) u), (gint) floorf (v));
      gfloat grey = 70 + (panel & 63) * 1.4f +
          (6 + (panel >> 6 & 15)) *
              smooth_noise (seed, x / (3 + (panel >> 10 & 7)),
                  y / (3 + (panel >> 13 & 7)));

      for (gint c = 0; c < 3; c++)
        *texel++ = grey * (0.82f + 0.024f * (panel >> (16 + 4 * c) & 15));
    }
  }
  return wall;
}

void
camera_init (Camera *camera)
{
  *camera = (Camera){ VIEW_WIDTH, VIEW_HEIGHT, .fps = 10, .place = 1,
    .gain = { 1, 1, 1 }, .noise = 4 };
}

void
camera_clear (Camera *camera)
{
  g_clear_pointer (&camera->wall, g_free);
}

void
camera_set_gain (Camera *camera, gdouble gain)
{
  camera->gain[0] = camera->gain[1] = camera->gain[2] = gain;
}

GstCaps *
camera_get_caps (const Camera *camera)
{
  GstVideoInfo info;

  gst_video_info_set_format (
      &info, GST_VIDEO_FORMAT_RGBx, camera->width, camera->height);
  info.fps_n = camera->fps;
  return gst_video_info_to_caps (&info);
}

/* The colour at a point of the wall, as 0xRRGGBB. */
static guint32
look (const Camera *camera, gdouble x, gdouble y)
{
  if (camera->covered)
    return 0x707070;
  for (gsize i = 0; i < G_N_ELEMENTS (camera->things); i++) {
    const Thing *thing = &camera->things[i];

    if (x < thing->x || x >= thing->x + thing->w || y < thing->y ||
        y >= thing->y + thing->h)
      continue;
    if (!thing->copy_from)
      return thing->colour;
    x += thing->copy_from;
    break;
  }

  const guint8 *texel = camera->wall +
      3 * ((gint) (y * FINENESS) * COLUMNS + (gint) (x * FINENESS) % COLUMNS);

  return texel[0] << 16 | texel[1] << 8 | texel[2];
}

GstBuffer *
camera_shoot (Camera *camera)
{
  gsize size = (gsize) 4 * camera->width * camera->height;
  guint8 *pixels = g_malloc0 (size), *pixel = pixels;
  gdouble step_x = (gdouble) VIEW_WIDTH / camera->width,
          step_y = (gdouble) VIEW_HEIGHT / camera->height;

  if (!camera->wall || camera->painted != camera->place) {
    camera_clear (camera);
    camera->wall = paint_wall (camera->painted = camera->place);
  }
  for (gint row = 0; row < camera->height; row++) {
    for (gint column = 0; column < camera->width; column++, pixel += 4) {
      gdouble x = (column + 0.5) * step_x, y = (row + 0.5) * step_y;
      gdouble along = camera->pan + x;
      gdouble light = 1 + camera->lamp / (1 + (x * x + y * y) / 6400);
      guint32 colour =
          look (camera, along < WALL_LENGTH ? along : along - WALL_LENGTH, y);
      guint32 grain = hash (camera->frames, pixel - pixels);

      if (camera->monochrome)
        colour = ((colour >> 16) + (colour >> 8 & 255) + (colour & 255)) / 3 *
            0x010101;
      for (gint c = 0; c < 3; c++) {
        gint level =
            (gint) ((colour >> (16 - 8 * c) & 255) * camera->gain[c] * light +
                camera->noise * (gint8) (grain >> 8 * c) / 128);

        pixel[c] = CLAMP (level, 0, 255);
      }
    }
  }
  camera->frames++;
  camera->pan = fmod (camera->pan + camera->speed / camera->fps, WALL_LENGTH);
  return gst_buffer_new_wrapped (pixels, size);
}
