/* SPDX-License-Identifier: LGPL-2.1-or-later */

#include "template.h"

#include <math.h>

#define PARAMETERS 8
/* The reach of the flattening, in the template's pixels. */
#define FLATTEN_SIGMA 1.0f
/* Shortens steps that the picture says little about. */
#define DAMPING 0.05f
/* Keeps the steps of a poor fit short. */
#define LEAST_LIKENESS 0.75f

struct _NoveltyTemplate
{
  NoveltyTile tile;
  /* For each pixel, how it changes with each parameter of the pose. */
  NoveltyPixel (*slopes)[PARAMETERS];
  gfloat inverse_hessian[PARAMETERS][PARAMETERS];
};

static void
set_slopes (
    NoveltyPixel *slopes, const NoveltyTile *tile, gint column, gint row)
{
  gint side = tile->side;
  gint left = MAX (column - 1, 0), right = MIN (column + 1, side - 1);
  gint top = MAX (row - 1, 0), bottom = MIN (row + 1, side - 1);
  NoveltyPixel dx =
      (tile->at[row * side + right] - tile->at[row * side + left]) *
      ((gfloat) side / 2 / (gfloat) (right - left));
  NoveltyPixel dy =
      (tile->at[bottom * side + column] - tile->at[top * side + column]) *
      ((gfloat) side / 2 / (gfloat) (bottom - top));
  gfloat x = novelty_tile_position (column, side);
  gfloat y = novelty_tile_position (row, side);
  NoveltyPixel inwards = -(dx * x + dy * y);
  const NoveltyPixel all[PARAMETERS] = { dx * x, dx * y, dx, dy * x, dy * y, dy,
    inwards * x, inwards * y };

  for (gint i = 0; i < PARAMETERS; i++)
    slopes[i] = all[i];
}

/* Gauss-Jordan in place; a positive definite matrix needs no pivoting. */
static void
invert (gfloat m[PARAMETERS][PARAMETERS])
{
  for (gint i = 0; i < PARAMETERS; i++) {
    gfloat pivot = m[i][i];

    m[i][i] = 1;
    for (gint k = 0; k < PARAMETERS; k++)
      m[i][k] /= pivot;
    for (gint row = 0; row < PARAMETERS; row++) {
      gfloat factor = m[row][i];

      if (row == i)
        continue;
      m[row][i] = 0;
      for (gint k = 0; k < PARAMETERS; k++)
        m[row][k] -= factor * m[i][k];
    }
  }
}

NoveltyTemplate *
novelty_template_new (const NoveltyTile *picture, gint side)
{
  NoveltyTemplate *self = g_new0 (NoveltyTemplate, 1);
  gfloat (*hessian)[PARAMETERS] = self->inverse_hessian;

  novelty_tile_warp (&self->tile, side, picture, &novelty_identity);
  novelty_tile_flatten (&self->tile, FLATTEN_SIGMA);
  self->slopes = g_malloc_n ((gsize) side * side, sizeof *self->slopes);
  for (gint i = 0; i < side * side; i++) {
    set_slopes (self->slopes[i], &self->tile, i % side, i / side);
    for (gint j = 0; j < PARAMETERS; j++)
      for (gint k = 0; k < PARAMETERS; k++)
        hessian[j][k] +=
            novelty_colour_sum (self->slopes[i][j] * self->slopes[i][k]);
  }

  gfloat damping = DAMPING * (hessian[2][2] + hessian[5][5]) / 2 + 1;

  for (gint j = 0; j < PARAMETERS; j++)
    hessian[j][j] += damping;
  invert (hessian);
  return self;
}

void
novelty_template_free (NoveltyTemplate *self)
{
  g_free (self->slopes);
  g_free (self);
}

const NoveltyTile *
novelty_template_get_tile (const NoveltyTemplate *self)
{
  return &self->tile;
}

/* What lies outside the view counts as 0, so a glimpse scores less. */
static gfloat
cosine (const NoveltyTile *whole, const NoveltyTile *seen)
{
  gint area = whole->side * whole->side;
  NoveltyPixel dot = { 0 };

  for (gint i = 0; i < area; i++)
    dot += whole->at[i] * seen->at[i];
  return novelty_colour_sum (dot) /
      sqrtf ((gfloat) area * dot[NOVELTY_WEIGHT] + 1e-6f);
}

static void
step (const NoveltyTemplate *self, const NoveltyTile *seen, gfloat likeness,
    NoveltyPose *pose)
{
  NoveltyPixel gradient[PARAMETERS] = { 0 };
  /* Only the share @likeness of what is seen is the template. */
  gfloat gain = 1 / MAX (likeness, LEAST_LIKENESS);
  NoveltyPose before = *pose;

  for (gint i = 0; i < seen->side * seen->side; i++) {
    NoveltyPixel error =
        gain * seen->at[i] - seen->at[i][NOVELTY_WEIGHT] * self->tile.at[i];

    for (gint k = 0; k < PARAMETERS; k++)
      gradient[k] += self->slopes[i][k] * error;
  }
  /* To first order, the inverse of a small warp is its negative. */
  for (gint j = 0; j < PARAMETERS; j++) {
    gfloat change = 0;

    for (gint k = 0; k < PARAMETERS; k++)
      change += self->inverse_hessian[j][k] * novelty_colour_sum (gradient[k]);
    for (gint row = 0; row < 3; row++)
      pose->m[row][j % 3] -= before.m[row][j / 3] * change;
  }
}

/* Not mirrored, not a speck in the view, and not in wild perspective. */
static gboolean
is_plausible (const NoveltyPose *pose)
{
  const gfloat (*m)[3] = pose->m;
  gfloat area = (m[0][0] * m[1][1] - m[0][1] * m[1][0]) / (m[2][2] * m[2][2]);

  return area > 0.15f && fabsf (m[2][0]) + fabsf (m[2][1]) < 0.5f * m[2][2];
}

gfloat
novelty_template_fit (const NoveltyTemplate *self, const NoveltyTile *view,
    NoveltyPose *pose, gint steps)
{
  NoveltyTile seen;

  for (; is_plausible (pose); steps--) {
    novelty_tile_warp (&seen, self->tile.side, view, pose);
    novelty_tile_flatten (&seen, FLATTEN_SIGMA);

    gfloat likeness = cosine (&self->tile, &seen);

    if (steps == 0)
      return likeness;
    step (self, &seen, likeness, pose);
  }
  return 0;
}
