/* SPDX-License-Identifier: LGPL-2.1-or-later */

#include "familiarity.h"

#include <math.h>

/* Seconds for which the scene counts as new after the memory has grown. */
#define AFTERMATH 1.0
/* How unknown a scene is while small things move in it. This fades over
 * PATIENCE seconds, or a street would be learnt for ever, intruders and all. */
#define STIRRING 0.2
#define PATIENCE 80.0
/* The averaging time, in seconds: from 0, a still scene takes 2.3 times it. */
#define QUICKEST 2.0
/* On a route it is this share of all the learning so far, so that a stretch
 * which merely looks like another does not pass for a second lap. */
#define ROUTE_SHARE 0.15
#define SLOWEST 30.0
/* Seconds after which a fixed camera that moved has been put in its place. */
#define INSTALLED 60.0

void
novelty_familiarity_update (NoveltyFamiliarity *familiarity,
    const NoveltyJudgement *judgement, gboolean camera_moves, gdouble elapsed)
{
  familiarity->learnt += elapsed;
  familiarity->calm = judgement->grew ? 0 : familiarity->calm + elapsed;
  familiarity->quiet = judgement->stirred ? 0 : familiarity->quiet + elapsed;
  familiarity->still = judgement->moved ? 0 : familiarity->still + elapsed;
  familiarity->travels = judgement->moved ||
      (familiarity->travels && familiarity->still < INSTALLED);

  gboolean on_route = camera_moves || familiarity->travels;
  gdouble stirring = familiarity->quiet < AFTERMATH
      ? STIRRING * MAX (1 - familiarity->learnt / PATIENCE, 0)
      : 0;
  gdouble known = on_route ? judgement->returned
                           : (familiarity->calm >= AFTERMATH) * (1 - stirring);
  gdouble time = on_route
      ? CLAMP (ROUTE_SHARE * familiarity->learnt, QUICKEST, SLOWEST)
      : QUICKEST;

  familiarity->level +=
      (1 - exp (-elapsed / time)) * (known - familiarity->level);
}
