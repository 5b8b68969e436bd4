/* SPDX-License-Identifier: LGPL-2.1-or-later */

/* The bandit: which arm to approach next, and what has been settled. The caller
 * shows it views, says which arms are closed, and asks it to decide. */

#pragma once

#include "evidence.h"
#include "look.h"

#include <gst/novelty/gstnoveltymessage.h>

#define NOVELTY_NO_ARM (-1)
#define NOVELTY_DEFAULT_EXPLORE 20
#define NOVELTY_DEFAULT_CONFIDENCE 0.95

typedef enum
{
  NOVELTY_POLICY_BAYES,
  NOVELTY_POLICY_EXPLORE_COMMIT,
} NoveltyPolicy;

typedef enum
{
  NOVELTY_COMPARE_AUTO,
  NOVELTY_COMPARE_EMBEDDING,
  NOVELTY_COMPARE_PICTURE,
} NoveltyCompare;

GType novelty_policy_get_type (void);
GType novelty_compare_get_type (void);

typedef struct
{
  NoveltyPolicy policy;
  NoveltyCompare compare;
  guint explore; /* the paper's N' */
  gdouble confidence;
  /* The queries are a map, so an arm that is none of them has appeared. */
  gboolean is_map;
  /* Such an arm is to be seen from as near as can be. */
  gboolean wants_closeups;
} NoveltySearchSettings;

typedef struct
{
  /* The caller sets these. */
  gboolean exhausted; /* seen from as near as it can be */
  gboolean unreachable;
  gdouble cost; /* of going there, in any unit; 0 if unknown */

  guint views;
  gdouble detail; /* of its best view */
  gdouble belief; /* that it is one of the queries */
  gboolean claimed; /* by a query that was found there */
  gboolean appeared;
} NoveltyArm;

typedef struct
{
  NoveltyTarget *target;
  /* For each arm: a NoveltyTally of each cue, and a gdouble that ranks it. That
   * is a log likelihood ratio, or for the paper the highest cosine so far. */
  GArray *pictures, *embeddings, *scores;

  gint best; /* the likeliest arm */
  gdouble belief; /* that it is there */
  gboolean settled;
  GstNoveltyVerdict verdict; /* undecided until settled */
} NoveltyQuery;

typedef struct
{
  NoveltySearchSettings settings;
  GArray *arms, *queries;
  gint chosen;
  gboolean finished;
} NoveltySearch;

NoveltySearch *novelty_search_new (const NoveltySearchSettings *settings);
void novelty_search_free (NoveltySearch *self);

void novelty_search_add_query (NoveltySearch *self, const NoveltyLook *look);
void novelty_search_add_arm (NoveltySearch *self);

/* Compares a view of @arm with every query. */
void novelty_search_observe (
    NoveltySearch *self, guint arm, const NoveltyLook *look);

/* Updates the beliefs, the verdicts and the choice. Unless the arms are
 * @complete, nothing is absent. */
void novelty_search_decide (NoveltySearch *self, gboolean complete);

/* Leaves all that is not settled undecided. */
void novelty_search_give_up (NoveltySearch *self);

static inline NoveltyArm *
novelty_search_arm (const NoveltySearch *self, guint index)
{
  return &g_array_index (self->arms, NoveltyArm, index);
}

static inline NoveltyQuery *
novelty_search_query (const NoveltySearch *self, guint index)
{
  return &g_array_index (self->queries, NoveltyQuery, index);
}

G_DEFINE_AUTOPTR_CLEANUP_FUNC (NoveltySearch, novelty_search_free)
