/* SPDX-License-Identifier: LGPL-2.1-or-later */

/* What the views of an arm say for or against its being the query. */

#pragma once

#include <glib.h>

/* A view with no more detail than this says nothing. */
#define NOVELTY_SMUDGE 7.0
/* Views are sorted by their detail, half an octave to a band. */
#define NOVELTY_BANDS 8

/* The similarities of one arm to one query. Views of one thing share their
 * errors, so they are averaged and never added: only nearer ones say more. */
typedef struct
{
  gdouble sum[NOVELTY_BANDS];
  guint count[NOVELTY_BANDS];
  /* Of the best view; 0 if there is none. */
  gdouble detail;
} NoveltyTally;

/* What to expect of one measure of similarity. */
typedef struct
{
  /* Of things that are not the query: their mean, how much that varies between
   * queries and from one band to the next, and their deviation from it. */
  gdouble mean, mean_spread, drift, spread;
  /* For how many arms that deviation counts against what this scene shows. */
  gdouble firmness;
  /* By how many deviations the query stands out: for each octave of detail, and
   * at most. */
  gdouble gain, ceiling;
} NoveltyCue;

extern const NoveltyCue novelty_picture_cue, novelty_embedding_cue;

void novelty_tally_add (
    NoveltyTally *tally, gdouble similarity, gdouble detail);

/* The log of the likelihood ratio that @arm is the query, judged against the
 * others of the @count @tallies. */
gdouble novelty_weigh (
    const NoveltyCue *cue, const NoveltyTally *tallies, guint count, guint arm);

/* Limits a log likelihood ratio to what views of this @detail can prove. */
gdouble novelty_limit_evidence (gdouble evidence, gdouble detail);
