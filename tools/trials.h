/* SPDX-License-Identifier: LGPL-2.1-or-later */

/* Reads lines of {"query": picture, "arms": [video or folder, ...]}. */

#pragma once

#include <glib.h>

typedef struct
{
  guint line;
  gchar *query;
  GPtrArray *arms;
  /* The right arm, or -1 for none. Only plots read it. */
  gboolean has_answer;
  gint answer;
} Trial;

/* Returns the Trials in @text, with relative paths taken from @folder. An
 * error's message starts with the line number. */
GPtrArray *trials_parse (
    const gchar *text, gsize length, const gchar *folder, GError **error);
