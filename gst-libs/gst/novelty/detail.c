/* SPDX-License-Identifier: LGPL-2.1-or-later */

/* Sharp natural pictures have about the same energy in every octave, so the
 * octave at which it falls away gives the resolution. */

#include "detail.h"

#include <math.h>

/* An octave is there if it has this share of the strongest one's energy. */
#define PRESENT 0.25
/* The energy of rounding and faint noise, in squared grey levels. */
#define BLANK 1.0
#define COARSEST 6
#define MAX_OCTAVES 16

/* The mean square by which a pixel differs from the mean of its neighbours. */
static gdouble
finest_energy (const gfloat *grey, gint side)
{
  gdouble sum = 0;

  for (gint y = 1; y < side - 1; y++)
    for (gint x = 1; x < side - 1; x++) {
      const gfloat *at = grey + y * side + x;
      gfloat step = *at - (at[-1] + at[1] + at[-side] + at[side]) / 4;

      sum += step * step;
    }
  return sum / ((side - 2) * (side - 2));
}

static void
halve (gfloat *grey, gint side)
{
  for (gint y = 0; y < side / 2; y++)
    for (gint x = 0; x < side / 2; x++) {
      const gfloat *at = grey + 2 * (y * side + x);

      grey[y * (side / 2) + x] = (at[0] + at[1] + at[side] + at[side + 1]) / 4;
    }
}

gdouble
novelty_measure_detail (const guint8 *rgb, gint side)
{
  g_autofree gfloat *grey = g_new (gfloat, (gsize) side * side);
  gdouble energy[MAX_OCTAVES], strongest = 0;
  gint octaves = 0, finest = 0;

  for (gint i = 0; i < side * side; i++)
    grey[i] = (gfloat) (rgb[3 * i] + rgb[3 * i + 1] + rgb[3 * i + 2]) / 3;
  for (; side >> octaves >= COARSEST; octaves++) {
    energy[octaves] = finest_energy (grey, side >> octaves) + 1e-6;
    strongest = fmax (strongest, energy[octaves]);
    halve (grey, side >> octaves);
  }
  if (strongest < BLANK)
    return 0;

  while (energy[finest] < PRESENT * strongest)
    finest++;
  if (finest == 0)
    return side;
  return (side >> finest) *
      exp2 (log (energy[finest] / (PRESENT * strongest)) /
          log (energy[finest] / energy[finest - 1]));
}
