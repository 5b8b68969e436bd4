/* SPDX-License-Identifier: LGPL-2.1-or-later */

#pragma once

#include <gio/gio.h>

/* Writes @url to @to, showing progress under @label. Fails unless it is @size
 * bytes with the hexadecimal checksum @sha256. The default main context runs
 * meanwhile, so that its signal handlers can cancel. */
gboolean download (const gchar *url, goffset size, const gchar *sha256,
    GOutputStream *to, const gchar *label, GCancellable *cancellable,
    GError **error);
