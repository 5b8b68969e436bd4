/* SPDX-License-Identifier: LGPL-2.1-or-later */

/* Keeps what was computed from a file, in the user's cache folder. */

#pragma once

#include <glib.h>

/* Names the result of @recipe on what the file at @path holds. */
gchar *cache_key (const gchar *recipe, const gchar *path, GError **error);

/* Returns NULL if the entry is missing or damaged. */
GBytes *cache_load (const gchar *key);
gboolean cache_store (const gchar *key, GBytes *value, GError **error);
