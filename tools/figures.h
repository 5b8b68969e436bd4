/* SPDX-License-Identifier: LGPL-2.1-or-later */

/* Figures 6 and 7 of the 2023 paper. */

#pragma once

#include <glib.h>

typedef struct _Figures Figures;

Figures *figures_new (void);
void figures_free (Figures *self);

/* Starts the line of another policy. */
void figures_add_curve (Figures *self, const gchar *label);

/* Adds a trial to that line: its guess, a gint, after each view. */
void figures_add_trial (Figures *self, const GArray *best, gint answer);

gchar *figures_to_svg (const Figures *self);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (Figures, figures_free)
