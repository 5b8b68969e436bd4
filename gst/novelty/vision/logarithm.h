/* SPDX-License-Identifier: LGPL-2.1-or-later */

#pragma once

#include "simd.h"

/* The natural logarithm of a positive number, to 0.001. Unlike logf() it
 * vectorises, and is the same on every processor. */
NOVELTY_INLINE gfloat
novelty_log (gfloat value)
{
  union
  {
    gfloat real;
    gint32 bits;
  } number = { value };
  gint32 exponent = (number.bits >> 23) - 127;

  number.bits = (number.bits & 0x7fffff) | 0x3f800000;

  /* A cubic that is exact at both ends of the octave. */
  gfloat x = number.real - 1;

  return ((gfloat) exponent +
             x * (1.422865f + x * (-0.582085f + x * 0.15922f))) *
      (gfloat) G_LN2;
}
