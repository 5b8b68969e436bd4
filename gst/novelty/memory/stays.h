/* SPDX-License-Identifier: LGPL-2.1-or-later */

/* How long each reported thing has stayed, over any number of visits. */

#pragma once

#include "any-memory.h"

typedef struct
{
  GArray *stays;
  gdouble clock;
} NoveltyStays;

void novelty_stays_init (NoveltyStays *stays);
void novelty_stays_clear (NoveltyStays *stays);
void novelty_stays_forget (NoveltyStays *stays);

/* Takes in an inspected frame, after the tracker. */
void novelty_stays_update (
    NoveltyStays *stays, const NoveltyJudgement *judgement, gdouble elapsed);

/* Seconds since the thing with this track was first reported. */
gdouble novelty_stays_get_time (const NoveltyStays *stays, guint id);
