/* SPDX-License-Identifier: LGPL-2.1-or-later */

/* How much of the recent learning footage was known already. */

#pragma once

#include "any-memory.h"

/* Starts as all zeros. */
typedef struct
{
  gdouble level; /* from 0 to 1 */
  gdouble learnt; /* seconds */
  gdouble calm; /* seconds since the memory last grew */
  gdouble quiet; /* seconds since something small stirred */
  gdouble still; /* seconds since the camera last moved */
  gboolean travels;
} NoveltyFamiliarity;

/* The level at which learning may stop. */
#define NOVELTY_FAMILIAR 0.9

void novelty_familiarity_update (NoveltyFamiliarity *familiarity,
    const NoveltyJudgement *judgement, gboolean camera_moves, gdouble elapsed);
