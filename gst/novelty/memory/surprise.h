/* SPDX-License-Identifier: LGPL-2.1-or-later */

/* How surprising each cell of a view is, given the nearest places. */

#pragma once

#include "field.h"
#include "matcher.h"
#include "places.h"
#include "wide-matcher.h"

typedef struct
{
  /* Results, with a value for each cell. */
  gfloat *mismatch; /* the distance to its best match */
  NoveltyOrigin *origins; /* where that is; the view indexes the neighbours */
  gfloat *excess; /* the mismatch against what is usual there, kept sharp */
  gfloat *surprise; /* a logarithm; about 0 where all is as usual */

  /* Medians over the view. */
  gfloat typical_mismatch, typical_usual;
  gfloat best_mismatch; /* of the part of the view that fits best */
  /* The share of its detail that lines up with the nearest place. */
  gfloat alignment;
  gfloat sureness; /* of the place, from 0 to 1, by that share */

  /*< private >*/
  const NoveltyPlaces *places;
  NoveltyMatcher *matcher;
  NoveltyShape matched; /* the first planes, which that matcher compares */
  NoveltyWideMatcher *wide_matcher; /* if a network describes the cells */
  NoveltyBlur *centre_blur, *surround_blur;
  NoveltyIgnore *ignore;
  guint8 *ignored, *levelled;
  NoveltyOrigin *reverse_origins;
  gfloat *usual, *centre, *surround, *scratch;
} NoveltySurprise;

void novelty_surprise_init (NoveltySurprise *self, const NoveltyPlaces *places);
void novelty_surprise_clear (NoveltySurprise *self);

/* @ignore may be NULL. Ignored cells get a surprise of -INFINITY. */
void novelty_surprise_set_ignore (NoveltySurprise *self, NoveltyIgnore *ignore);

/* Returns the greatest surprise. */
gfloat novelty_surprise_measure (NoveltySurprise *self,
    const NoveltyCells *cells, const NoveltyNeighbour *nearest, guint count);
