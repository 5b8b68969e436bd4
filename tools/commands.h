/* SPDX-License-Identifier: LGPL-2.1-or-later */

/* The subcommands of gst-novelty. Each gets the arguments from its own name on,
 * with GStreamer initialised. A G_OPTION_ERROR exits with 2, others with 1. */

#pragma once

#include <gst/gst.h>

typedef gboolean (*CommandFunc) (gint argc, gchar **argv, GError **error);

gboolean network_command (gint argc, gchar **argv, GError **error);
gboolean search_command (gint argc, gchar **argv, GError **error);
