/* SPDX-License-Identifier: LGPL-2.1-or-later */

/* Makes and reads "m", the model in a test's folder. */

#pragma once

#include "gwrnovelty-rig.h"

#include <glib/gstdio.h>

#define LEARN "model=m mode=learn"

/* Runs a rig for @laps of the wall @place, or with none on a fixed view. */
void learn_wall (
    const gchar *front, const gchar *properties, guint32 place, gint laps);

GBytes *read_file (const gchar *path);
gboolean model_is (GBytes *expected);
GStatBuf stat_model (void);
