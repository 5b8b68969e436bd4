/* SPDX-License-Identifier: LGPL-2.1-or-later */

#include "camera.h"

#define CAMERA_HEIGHT 0.42f
#define BALL_RADIUS 0.17f
#define SENSOR_NOISE (3 / 255.0f)

typedef struct
{
  float x, y;
} Point;

static const Point ball = { 5.35f, 1.2f };
static const Colour ceiling = { 0.70f, 0.73f, 0.78f };
static const Colour orange = { 1.0f, 0.46f, 0.06f };

/* The lens is shifted, not tilted, so that upright things stay upright. */
typedef struct
{
  Point position, forward;
  float focal_length, centre_x, horizon_y; /* in pixels */
} View;

/* What one column of the picture sees of the walls. */
typedef struct
{
  Point ray; /* advances one metre forward */
  float depth, along;
  gint level;
} Column;

/* An ellipse whose third harmonic squares it off and slows it in the corners,
 * plus a wobble that never repeats. */
static Point
position_at (guint32 seed, float seconds)
{
  float angle = 2 * (float) G_PI * (seconds / LAP_SECONDS - 0.6f);

  return (Point){
    ARENA_LENGTH / 2 + 1.75f * (cosf (angle) - 0.06f * cosf (3 * angle)) +
        0.03f * smooth_noise (seed, seconds / 3, 0),
    ARENA_WIDTH / 2 + 1.1f * (sinf (angle) + 0.06f * sinf (3 * angle)) +
        0.03f * smooth_noise (seed, seconds / 3, 9),
  };
}

static View
view_at (const Camera *camera, float seconds)
{
  Point here = position_at (camera->seed, seconds);
  Point ahead = position_at (camera->seed, seconds + 0.6f);
  float heading = atan2f (ahead.y - here.y, ahead.x - here.x);
  float bump = 0.002f * smooth_noise (camera->seed, 4 * seconds, 18);

  return (View){ here, { cosf (heading), sinf (heading) },
    0.66f * camera->width, 0.5f * camera->width,
    (0.42f + bump) * camera->height };
}

static Point
point_on_ray (const View *view, Point ray, float depth)
{
  return (Point){ view->position.x + depth * ray.x,
    view->position.y + depth * ray.y };
}

static Column
cast_column (const View *view, gint x)
{
  float right = (x + 0.5f - view->centre_x) / view->focal_length;
  Point ray = { view->forward.x + right * view->forward.y,
    view->forward.y - right * view->forward.x };
  float to_end =
      fabsf (((ray.x > 0 ? ARENA_LENGTH : 0) - view->position.x) / ray.x);
  float to_side =
      fabsf (((ray.y > 0 ? ARENA_WIDTH : 0) - view->position.y) / ray.y);
  float depth = MIN (to_end, to_side);
  Point hit = point_on_ray (view, ray, depth);
  gboolean first_half = to_end < to_side ? ray.x > 0 : ray.y < 0;

  return (Column){ ray, depth,
    first_half ? hit.x + hit.y : ARENA_PERIMETER - hit.x - hit.y,
    texture_level_for (1.5f * depth / view->focal_length) };
}

static float
ball_shadow (Point point)
{
  float dx = point.x - ball.x, dy = point.y - ball.y;

  return lerp (
      0.4f, 1, ease ((dx * dx + dy * dy) / (1.8f * BALL_RADIUS * BALL_RADIUS)));
}

static void
render_row (const View *view, const Arena *arena, const Column *columns,
    gint width, gint y, Colour *row)
{
  float slope = (y + 0.5f - view->horizon_y) / view->focal_length;
  float floor_depth = CAMERA_HEIGHT / MAX (slope, 1e-3f);
  gint floor_level =
      texture_level_for (floor_depth * floor_depth / view->focal_length);

  for (gint x = 0; x < width; x++) {
    const Column *column = &columns[x];
    float up = CAMERA_HEIGHT - slope * column->depth;
    float pixels_per_metre = view->focal_length / column->depth;
    float wall_share =
        ease (0.5f + MIN (up, WALL_HEIGHT - up) * pixels_per_metre);
    Colour colour = ceiling;

    if (wall_share < 1 && slope > 0) {
      Point point = point_on_ray (view, column->ray, floor_depth);

      colour = texture_sample (&arena->floor, floor_level, point.x, point.y) *
          (arena->has_ball ? ball_shadow (point) : 1);
    }
    if (wall_share > 0)
      colour = blend (colour,
          texture_sample (&arena->walls, column->level, column->along, up),
          wall_share);
    row[x] = colour;
  }
}

/* The ball's outline in the picture; of radius 0 if it is behind the lens. */
typedef struct
{
  float x, y, radius;
} Disc;

static Disc
project_ball (const View *view)
{
  float dx = ball.x - view->position.x, dy = ball.y - view->position.y;
  float depth = dx * view->forward.x + dy * view->forward.y;
  float right = dx * view->forward.y - dy * view->forward.x;
  float scale = depth > BALL_RADIUS ? view->focal_length / depth : 0;

  return (Disc){ view->centre_x + right * scale,
    view->horizon_y + (CAMERA_HEIGHT - BALL_RADIUS) * scale,
    BALL_RADIUS * scale };
}

static Box
bound_disc (const Camera *camera, Disc disc)
{
  gint left = (gint) MAX (disc.x - disc.radius, 0),
       top = (gint) MAX (disc.y - disc.radius, 0);
  Box box = { left, top,
    (gint) MIN (disc.x + disc.radius + 1, camera->width) - left,
    (gint) MIN (disc.y + disc.radius + 1, camera->height) - top };

  return disc.radius > 0 && box.w > 0 && box.h > 0 ? box : (Box){ 0 };
}

static Colour
paint_ball_over (Colour behind, Disc disc, gint x, gint y)
{
  float u = (x + 0.5f - disc.x) / disc.radius,
        v = (disc.y - y - 0.5f) / disc.radius;
  float off_centre = hypotf (u, v);
  float facing = sqrtf (MAX (1 - off_centre * off_centre, 0));
  float light = MAX (-0.25f * u + 0.7f * v + 0.67f * facing, 0);
  Colour colour = orange * (0.5f + 0.5f * light) + 0.3f * powf (light, 40);

  return blend (behind, colour, ease (0.5f + (1 - off_centre) * disc.radius));
}

static void
expose_row (const Colour *row, gint width, guint32 seed, guint8 (*pixels)[4])
{
  for (gint x = 0; x < width; x++) {
    guint32 bits = hash (seed, x);

    for (guint c = 0; c < 4; c++) {
      float level =
          255 * (row[x][c] + SENSOR_NOISE * (gint8) (bits >> 8 * c) / 128);

      pixels[x][c] = (guint8) CLAMP (level, 0, 255);
    }
  }
}

Box
camera_shoot (
    const Camera *camera, const Arena *arena, guint frame, gint frame_rate)
{
  View view = view_at (camera, (float) frame / frame_rate);
  Disc disc = project_ball (&view);
  Box box = arena->has_ball ? bound_disc (camera, disc) : (Box){ 0 };
  g_autofree Column *columns = g_new (Column, camera->width);
  g_autofree Colour *row = g_new (Colour, camera->width);

  for (gint x = 0; x < camera->width; x++)
    columns[x] = cast_column (&view, x);
  for (gint y = 0; y < camera->height; y++) {
    render_row (&view, arena, columns, camera->width, y, row);
    if (y >= box.y && y < box.y + box.h)
      for (gint x = box.x; x < box.x + box.w; x++)
        row[x] = paint_ball_over (row[x], disc, x, y);
    expose_row (row, camera->width, hash (hash (camera->seed, frame), y),
        &camera->pixels[(gsize) y * camera->width]);
  }
  return box;
}
