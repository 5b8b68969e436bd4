/* SPDX-License-Identifier: LGPL-2.1-or-later */

/* Whether the camera can see: not in the dark, not covered, and not while its
 * exposure or white balance is jumping. */

#pragma once

#include "pyramid.h"

typedef enum
{
  NOVELTY_SIGHT_CLEAR,
  NOVELTY_SIGHT_SETTLING,
  NOVELTY_SIGHT_COVERED,
  NOVELTY_SIGHT_DARK,
} NoveltyClarity;

/* Starts as all zeros, and again after a break in the stream. */
typedef struct
{
  NoveltyClarity clarity; /* of the last frame */
  /* What the last picture suggests, should it turn out to be of no known place:
   * dark or covered but for some specks, or else clear. */
  NoveltyClarity suspected;
  gboolean plain; /* it had no detail */
  gboolean seeing, settled;
  gfloat levels[3]; /* of the last frame, as logarithms */
  gfloat anchor[3]; /* the levels when they last moved */
  gfloat clipping; /* the share of the picture that was clipped then */
  gdouble steady; /* seconds since then */
  gdouble waited; /* seconds spent settling, less those since */
} NoveltySight;

/* @sums are those of the blocks of @picture. Unless the scene @may_be_plain, a
 * lit picture without detail is a covered lens. */
NoveltyClarity novelty_sight_judge (NoveltySight *sight,
    const NoveltyPicture *picture, const gint *sums, gboolean may_be_plain,
    gdouble elapsed);
