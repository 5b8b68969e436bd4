/* SPDX-License-Identifier: LGPL-2.1-or-later */

/* A made-up camera that looks at a textured wall, which goes all round it.
 * Lengths are in pixels of a frame of VIEW_WIDTH x VIEW_HEIGHT. */

#pragma once

#include <gst/video/video.h>

#define VIEW_WIDTH 160
#define VIEW_HEIGHT 120
#define WALL_LENGTH 640

/* A rectangle on the wall. */
typedef struct
{
  gdouble x, y, w, h;
  guint32 colour; /* 0xRRGGBB */
  gdouble copy_from; /* if not 0, it shows the wall this far to its right */
} Thing;

typedef struct
{
  gint width, height, fps;
  guint32 place; /* the wall's seed */
  gdouble pan, speed; /* the view's left edge, and its change a second */
  Thing things[3];
  gdouble gain[3]; /* of red, green and blue */
  gdouble lamp; /* further gain, at its greatest near the top left */
  gdouble noise; /* the sensor's largest error, in levels */
  gboolean covered, monochrome; /* by a grey cloth */

  /*< private >*/
  guint8 *wall;
  guint32 painted, frames;
} Camera;

void camera_init (Camera *camera);
void camera_clear (Camera *camera);
void camera_set_gain (Camera *camera, gdouble gain);
GstCaps *camera_get_caps (const Camera *camera);

/* Returns the next frame, without timestamps, and pans on. */
GstBuffer *camera_shoot (Camera *camera);
