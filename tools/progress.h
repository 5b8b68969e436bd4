/* SPDX-License-Identifier: LGPL-2.1-or-later */

#pragma once

#include <glib.h>

/* Draws a bar over the last one, if the standard error is a terminal. */
void progress_show (const gchar *label, gint percent);

/* Wipes it, so that other text can have the line. */
void progress_clear (void);
