/* SPDX-License-Identifier: LGPL-2.1-or-later */

/* banditselect's properties. The element does the locking. */

#pragma once

#include "banditmission.h"

typedef enum
{
  BANDIT_CANDIDATES_AUTO,
  BANDIT_CANDIDATES_ROI,
} BanditCandidates;

typedef struct
{
  BanditOrders orders;
  /* Set with any of the orders, each of which starts the search again. */
  gboolean has_new_orders;
  BanditCandidates candidates;
  gdouble field_of_view;
  gboolean discovering;
} BanditProperties;

void bandit_properties_install (GObjectClass *klass);

/* Both return FALSE for an unknown @id. */
gboolean bandit_properties_set (
    BanditProperties *self, guint id, const GValue *value);
gboolean bandit_properties_get (
    const BanditProperties *self, guint id, GValue *value);
