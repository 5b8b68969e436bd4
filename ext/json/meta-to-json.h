/* SPDX-License-Identifier: LGPL-2.1-or-later */

#pragma once

#include <gst/novelty/novelty.h>

/* Returns one line of the log, with its newline. Free it with g_free(). */
gchar *novelty_meta_to_json (const GstNoveltyMeta *meta, GstClockTime pts);
