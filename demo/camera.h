/* SPDX-License-Identifier: LGPL-2.1-or-later */

/* A small robot's camera, on its laps of the arena. */

#pragma once

#include "decor.h"

#define LAP_SECONDS 16

typedef struct
{
  Texture floor, walls;
  gboolean has_ball;
} Arena;

typedef struct
{
  gint x, y, w, h;
} Box;

typedef struct
{
  gint width, height;
  guint32 seed; /* of the path's wobble and the sensor's noise */
  guint8 (*pixels)[4];
} Camera;

/* Fills the camera's pixels. Returns the ball's box, empty if it is unseen. */
Box camera_shoot (
    const Camera *camera, const Arena *arena, guint frame, gint frame_rate);
