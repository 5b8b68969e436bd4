/* SPDX-License-Identifier: LGPL-2.1-or-later */

/* Folders of pictures: a map, or the views of an approach. */

#pragma once

#include <glib.h>

/* The paths of the pictures in @folder, with 2.png before 10.png. Hidden files,
 * and those whose names are not a picture's, are left out. To find none is an
 * error. */
GPtrArray *novelty_folder_list (const gchar *folder, GError **error);

/* Creates @folder if need be, and checks that it can be written to. */
gboolean novelty_folder_prepare (const gchar *folder, GError **error);

/* Writes @contents into @folder as @name, or with a number added if another
 * file has that. Never changes a file, nor writes one twice. */
gboolean novelty_folder_add (
    const gchar *folder, const gchar *name, GBytes *contents, GError **error);
