/* SPDX-License-Identifier: LGPL-2.1-or-later */

/* Reads gwrnovelty's `ignore` and `ignore-mask`. */

#pragma once

#include "memory/ignore.h"

#include <gst/gst.h>

/* Sets *@ignore, to NULL if there is nothing to ignore. */
gboolean gwr_ignore_load (NoveltyIgnore **ignore, const GValue *rectangles,
    const gchar *mask_path, GError **error);
