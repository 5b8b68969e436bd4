/* SPDX-License-Identifier: LGPL-2.1-or-later */

#include "sight.h"
#include "blocks.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

#define BLOCK NOVELTY_BLOCK

/* Levels of the mean of a block, from 0 to 255. */
#define BLACK 10 /* no block is brighter in a blackout */
#define DIM 32 /* a blank picture below this is dark, above it covered */
#define CLIPPED 245
#define FAINTEST_DETAIL 3
/* The share of the blocks that a burnt-in clock or a chink of light takes. */
#define SPECKS 0.2f
/* Per cent of those levels that it takes to see again. */
#define RECOVERY 140

/* Changes of a channel's mean, as logarithms. */
#define JUMP 0.25f /* from one frame to the next, */
#define JUMP_RATE 3.0f /* and faster than this a second, unsettles */
#define DRIFT 0.15f /* less than this in STEADY seconds is steady */
#define STEADY 0.2
/* Clipping hides a change from the means, so its share must be steady too. */
#define CLIPPING_DRIFT 0.05f
/* Light that never settles, such as a beacon's, must not blind the detector. */
#define LONGEST_WAIT 2.0

typedef struct
{
  gfloat means[3];
  gfloat clipping; /* the share of the blocks */
  gint brightest; /* the sum over a block */
  gfloat lit, detailed; /* shares of the blocks */
} Look;

static Look
look_at (const NoveltyPicture *picture, const gint *sums, gint faintest)
{
  gint columns = picture->width / BLOCK, rows = picture->height / BLOCK;
  Look look = { 0 };
  gint clipped = 0, lit = 0, detailed = 0;

  for (gssize c = 0; c < 3; c++) {
    const gint *block = sums + c * columns * rows;
    gint64 total = 0;

    for (gint y = 0; y < rows; y++) {
      for (gint x = 0; x < columns; x++, block++) {
        total += *block;
        clipped += *block > CLIPPED * BLOCK * BLOCK;
        look.brightest = MAX (look.brightest, *block);

        /* Second differences: light through a cloth is a smooth slope. */
        gint across = x > 0 && x < columns - 1
            ? abs (*block - (block[-1] + block[1]) / 2)
            : 0;
        gint down = y > 0 && y < rows - 1
            ? abs (*block - (block[-columns] + block[columns]) / 2)
            : 0;

        lit += *block >= DIM * BLOCK * BLOCK;
        detailed += MAX (across, down) >= faintest;
      }
    }
    look.means[c] =
        (gfloat) total / (gfloat) (picture->width * picture->height);
  }
  look.clipping = (gfloat) clipped / (gfloat) (3 * columns * rows);
  look.lit = (gfloat) lit / (gfloat) (3 * columns * rows);
  look.detailed = (gfloat) detailed / (gfloat) (3 * columns * rows);
  return look;
}

/* Noise that fills a blank frame leaves this much detail in its blocks. */
static gint
detail_of_noise (const NoveltyPicture *picture)
{
  const guint8 *row =
      picture->rgb[1] + (gssize) picture->height / 2 * picture->width;
  gint grain = 0;

  for (gint x = 1; x < picture->width; x++)
    grain += abs (row[x] - row[x - 1]);
  return MIN (grain * BLOCK * BLOCK * 3 / 4 / picture->width,
      2 * FAINTEST_DETAIL * BLOCK * BLOCK);
}

static gfloat
largest_change (const gfloat *from, const gfloat *to)
{
  return fmaxf (fabsf (to[0] - from[0]),
      fmaxf (fabsf (to[1] - from[1]), fabsf (to[2] - from[2])));
}

static gboolean
has_settled (NoveltySight *sight, const Look *look, gdouble elapsed)
{
  gfloat levels[3];

  for (gint c = 0; c < 3; c++)
    levels[c] = logf (look->means[c] + BLACK);

  gfloat step = largest_change (sight->levels, levels);
  gboolean jumped =
      !sight->seeing || (step > JUMP && step > JUMP_RATE * elapsed);

  if (jumped || largest_change (sight->anchor, levels) > DRIFT ||
      fabsf (look->clipping - sight->clipping) > CLIPPING_DRIFT) {
    sight->clipping = look->clipping;
    memcpy (sight->anchor, levels, sizeof levels);
    sight->steady = 0;
  }
  memcpy (sight->levels, levels, sizeof levels);
  sight->seeing = TRUE;
  sight->steady += elapsed;

  if (jumped && sight->waited < LONGEST_WAIT)
    sight->settled = FALSE;
  sight->settled |=
      sight->steady > STEADY + 1e-6 || sight->waited >= LONGEST_WAIT;
  if (!sight->settled)
    sight->waited += elapsed;
  else if (sight->steady > LONGEST_WAIT)
    sight->waited = 0;
  else if (sight->waited < LONGEST_WAIT)
    sight->waited = MAX (sight->waited - elapsed, 0);
  return sight->settled;
}

NoveltyClarity
novelty_sight_judge (NoveltySight *sight, const NoveltyPicture *picture,
    const gint *sums, gboolean may_be_plain, gdouble elapsed)
{
  /* It takes more to end blindness, or the state would flap at dusk. */
  gint margin = sight->clarity == NOVELTY_SIGHT_DARK ||
          sight->clarity == NOVELTY_SIGHT_COVERED
      ? RECOVERY
      : 100;
  Look look = look_at (picture, sums,
      (FAINTEST_DETAIL * BLOCK * BLOCK + detail_of_noise (picture)) * margin /
          100);
  gboolean black = look.brightest < BLACK * BLOCK * BLOCK * margin / 100;
  gboolean white = look.clipping > 1 - SPECKS;
  NoveltyClarity kind =
      look.lit < SPECKS ? NOVELTY_SIGHT_DARK : NOVELTY_SIGHT_COVERED;

  if (black ||
      (look.detailed == 0 &&
          (!may_be_plain || white || kind == NOVELTY_SIGHT_DARK))) {
    *sight = (NoveltySight){ .clarity = kind };
  } else if (has_settled (sight, &look, elapsed)) {
    sight->clarity = NOVELTY_SIGHT_CLEAR;
  } else if (sight->clarity == NOVELTY_SIGHT_CLEAR) {
    /* Blindness lasts until the picture has settled, so it ends only once. */
    sight->clarity = NOVELTY_SIGHT_SETTLING;
  }
  sight->plain = look.detailed == 0;
  sight->suspected = look.detailed < SPECKS ? kind : NOVELTY_SIGHT_CLEAR;
  return sight->clarity;
}
