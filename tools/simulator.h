/* SPDX-License-Identifier: LGPL-2.1-or-later */

/* The 2023 paper's simulator: choosing an arm costs 1, and shows its next view.
 */

#pragma once

#include "bandit/search.h"
#include "trials.h"
#include "views.h"

typedef struct
{
  GArray *best; /* a gint for each view spent: the likeliest arm after it */
  GstNoveltyVerdict verdict;
  gint arm; /* where it was found */
} Outcome;

/* Spends at most @budget views, unless that is 0. */
gboolean simulate (Outcome *outcome, const Trial *trial, Views *views,
    const NoveltySearchSettings *settings, guint budget, GError **error);

static inline void
outcome_clear (Outcome *outcome)
{
  g_clear_pointer (&outcome->best, g_array_unref);
}

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC (Outcome, outcome_clear)
