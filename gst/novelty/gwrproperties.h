/* SPDX-License-Identifier: LGPL-2.1-or-later */

/* gwrnovelty's properties. */

#pragma once

#include "memory/detector.h"

typedef struct
{
  NoveltySettings settings;
  gchar *model, *ignore_mask;
  GValue ignore;
  gboolean novelty_map;
  /* Read-only. */
  GstNoveltyState state;
  gdouble familiarity;
} GwrProperties;

void gwr_properties_install (GObjectClass *object_class);

/* Gives @properties their defaults. */
void gwr_properties_init (GwrProperties *properties);
void gwr_properties_clear (GwrProperties *properties);

/* These fail on an unknown id. */
gboolean gwr_properties_set (
    GwrProperties *properties, guint id, const GValue *value);
gboolean gwr_properties_get (
    const GwrProperties *properties, guint id, GValue *value);

/* Whether the property is one of those that say what to ignore. */
gboolean gwr_property_is_ignore (guint id);
