/* SPDX-License-Identifier: LGPL-2.1-or-later */

#include "sweep.h"

#include <math.h>

/* The steps in turn, size and place each move the picture's edge by about one
 * of its pixels, from where fitting finds the rest of the way. */
#define TURNS 24
#define SHIFTS 7
#define SHIFT_STEP 2
static const gfloat sizes[] = { 0.55f, 0.68f, 0.84f, 1.04f };

#define VIEW_SIDE 32
#define FLATTEN_SIGMA 2.5f
#define REACH (SHIFTS / 2 * SHIFT_STEP)
#define PADDED (VIEW_SIDE + 4 * REACH)

/* Each pixel's weight becomes its energy, so that one product with a pixel of
 * the picture adds to both the numerator and the denominator of the cosine. */
static void
pad (NoveltyPixel *padded, const NoveltyTile *view)
{
  NoveltyTile flat;

  novelty_tile_warp (&flat, VIEW_SIDE, view, &novelty_identity);
  novelty_tile_flatten (&flat, FLATTEN_SIGMA);
  for (gint i = 0; i < VIEW_SIDE * VIEW_SIDE; i++) {
    NoveltyPixel pixel = flat.at[i];

    pixel[NOVELTY_WEIGHT] = novelty_colour_sum (pixel * pixel);
    padded[(i / VIEW_SIDE + 2 * REACH) * PADDED + i % VIEW_SIDE + 2 * REACH] =
        pixel;
  }
}

/* Lists the pixels of @picture that some shift brings into view, and where in
 * the padded view the first shift puts them. */
static gint
project (NoveltyPixel *pixels, gint *offsets, const NoveltyTile *picture,
    const NoveltyPose *pose)
{
  const gfloat (*m)[3] = pose->m;
  const gfloat half = VIEW_SIDE / 2.0f, limit = VIEW_SIDE + 2 * REACH;
  gint count = 0;

  for (gint row = 0; row < picture->side; row++)
    for (gint column = 0; column < picture->side; column++) {
      gfloat x = novelty_tile_position (column, picture->side);
      gfloat y = novelty_tile_position (row, picture->side);
      gfloat u = (m[0][0] * x + m[0][1] * y + 1) * half + REACH;
      gfloat v = (m[1][0] * x + m[1][1] * y + 1) * half + REACH;

      if (u >= 0 && u < limit && v >= 0 && v < limit) {
        pixels[count] = picture->at[row * picture->side + column];
        offsets[count++] = (gint) v * PADDED + (gint) u;
      }
    }
  return count;
}

static void
find_place (
    NoveltyGuess *guess, const NoveltyTile *picture, const NoveltyPixel *padded)
{
  NoveltyPixel pixels[NOVELTY_TILE_AREA];
  gint offsets[NOVELTY_TILE_AREA];
  gint count = project (pixels, offsets, picture, &guess->pose);

  for (gint y = 0; y < SHIFTS; y++) {
    const NoveltyPixel *row = padded + y * SHIFT_STEP * PADDED;
    NoveltyPixel sums[SHIFTS] = { 0 };

    for (gint i = 0; i < count; i++)
      for (gint x = 0; x < SHIFTS; x++)
        sums[x] += pixels[i] * row[offsets[i] + x * SHIFT_STEP];
    for (gint x = 0; x < SHIFTS; x++) {
      gfloat score =
          novelty_colour_sum (sums[x]) / sqrtf (sums[x][NOVELTY_WEIGHT] + 1);

      if (score > guess->score) {
        guess->score = score;
        guess->pose.m[0][2] = (gfloat) (x * SHIFT_STEP - REACH) * 2 / VIEW_SIDE;
        guess->pose.m[1][2] = (gfloat) (y * SHIFT_STEP - REACH) * 2 / VIEW_SIDE;
      }
    }
  }
}

void
novelty_guesses_insert (
    NoveltyGuess *guesses, gint count, const NoveltyGuess *guess)
{
  gint i = count - 1;

  if (guess->score <= guesses[i].score)
    return;
  for (; i > 0 && guess->score > guesses[i - 1].score; i--)
    guesses[i] = guesses[i - 1];
  guesses[i] = *guess;
}

void
novelty_sweep (NoveltyGuess *guesses, gint count, const NoveltyTile *picture,
    gfloat picture_aspect, const NoveltyTile *view, gfloat view_aspect)
{
  g_autofree NoveltyPixel *padded = g_new0 (NoveltyPixel, PADDED * PADDED);
  gfloat wide = sqrtf (picture_aspect), box = sqrtf (view_aspect);

  pad (padded, view);
  for (gint i = 0; i < count; i++)
    guesses[i] = (NoveltyGuess){ .score = 0 };
  for (gint turn = 0; turn < TURNS; turn++)
    for (guint i = 0; i < G_N_ELEMENTS (sizes); i++) {
      gfloat angle = 2 * (gfloat) G_PI * (gfloat) turn / TURNS;
      gfloat c = sizes[i] * cosf (angle), s = sizes[i] * sinf (angle);
      NoveltyGuess guess = { .pose.m = { { c * wide / box, -s / wide / box, 0 },
                                 { s * wide * box, c / wide * box, 0 },
                                 { 0, 0, 1 } } };

      find_place (&guess, picture, padded);
      novelty_guesses_insert (guesses, count, &guess);
    }
  /* A tight box is filled by its object, from whatever angle it is seen. */
  guesses[count - 1].pose = novelty_identity;
}
