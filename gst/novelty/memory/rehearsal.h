/* SPDX-License-Identifier: LGPL-2.1-or-later */

/* Scores each place against other visits as if it were new. That tells how much
 * each of its cells usually varies, and how much surprise normal footage holds.
 */

#pragma once

#include "surprise.h"

/* The places that a view is compared with. */
#define NOVELTY_NEAREST 20u
/* Places closer in time than this, in milliseconds, are one visit. */
#define NOVELTY_VISIT 2000u

typedef struct
{
  NoveltyPlaces *places;
  NoveltySurprise *surprise;
  gboolean idle; /* no place is stale */
} NoveltyRehearsal;

/* These spoil the last scan and the last measure of surprise. */
void novelty_rehearse (NoveltyRehearsal *rehearsal, NoveltyNode *node);
/* Returns whether any place was due. */
gboolean novelty_rehearse_next (NoveltyRehearsal *rehearsal);

/* The surprise that nine tenths of the learning footage stayed under. */
gfloat novelty_rehearsal_get_usual_peak (const NoveltyRehearsal *rehearsal);
