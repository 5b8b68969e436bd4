/* SPDX-License-Identifier: LGPL-2.1-or-later */

#include "folder.h"

#include <errno.h>
#include <gio/gio.h>
#include <glib/gstdio.h>
#include <string.h>
#include <unistd.h>

static gboolean
is_picture (const gchar *name)
{
  return g_regex_match_simple (
      "^[^.].*\\.(bmp|gif|jpe?g|p[bgpn]m|png|tiff?|webp|heic|avif)$", name,
      G_REGEX_CASELESS | G_REGEX_RAW, 0);
}

static gchar *
sort_key (const gchar *path)
{
  g_autofree gchar *name = g_filename_display_basename (path);

  return g_utf8_collate_key_for_filename (name, -1);
}

static gint
compare_naturally (gconstpointer a, gconstpointer b)
{
  g_autofree gchar *first = sort_key (*(gchar *const *) a);
  g_autofree gchar *second = sort_key (*(gchar *const *) b);

  return strcmp (first, second);
}

GPtrArray *
novelty_folder_list (const gchar *folder, GError **error)
{
  g_autoptr (GDir) dir = g_dir_open (folder, 0, error);
  const gchar *name;

  if (!dir)
    return NULL;

  g_autoptr (GPtrArray) paths = g_ptr_array_new_with_free_func (g_free);

  while ((name = g_dir_read_name (dir)))
    if (is_picture (name))
      g_ptr_array_add (paths, g_build_filename (folder, name, NULL));
  g_ptr_array_sort (paths, compare_naturally);
  if (paths->len > 0)
    return g_steal_pointer (&paths);
  g_set_error (error, G_FILE_ERROR, G_FILE_ERROR_NOENT,
      "The folder \"%s\" holds no pictures.", folder);
  return NULL;
}

static gchar *
number_name (const gchar *name, guint number)
{
  const gchar *dot = strrchr (name, '.');

  if (number == 1)
    return g_strdup (name);
  return g_strdup_printf ("%.*s-%u%s", (gint) (dot - name), name, number, dot);
}

static gboolean
holds (GFile *file, GBytes *contents)
{
  g_autoptr (GBytes) present = g_file_load_bytes (file, NULL, NULL, NULL);

  return present && g_bytes_equal (present, contents);
}

/* Half a picture would make the whole map unreadable. */
static gboolean
fill_or_remove (
    GFile *file, GOutputStream *stream, GBytes *contents, GError **error)
{
  if (g_output_stream_write_all (stream, g_bytes_get_data (contents, NULL),
          g_bytes_get_size (contents), NULL, NULL, error) &&
      g_output_stream_close (stream, NULL, error))
    return TRUE;
  g_file_delete (file, NULL, NULL);
  return FALSE;
}

gboolean
novelty_folder_prepare (const gchar *folder, GError **error)
{
  if (g_mkdir_with_parents (folder, 0777) == 0 && g_access (folder, W_OK) == 0)
    return TRUE;

  gint cause = errno;

  g_set_error (error, G_FILE_ERROR, g_file_error_from_errno (cause),
      "Cannot write to the folder \"%s\": %s", folder, g_strerror (cause));
  return FALSE;
}

gboolean
novelty_folder_add (
    const gchar *folder, const gchar *name, GBytes *contents, GError **error)
{
  g_return_val_if_fail (is_picture (name), FALSE);

  for (guint number = 1;; number++) {
    g_autofree gchar *numbered = number_name (name, number);
    g_autoptr (GFile) file = g_file_new_build_filename (folder, numbered, NULL);
    g_autoptr (GError) failure = NULL;
    g_autoptr (GFileOutputStream) stream =
        g_file_create (file, G_FILE_CREATE_NONE, NULL, &failure);

    if (stream)
      return fill_or_remove (file, G_OUTPUT_STREAM (stream), contents, error);
    if (!g_error_matches (failure, G_IO_ERROR, G_IO_ERROR_EXISTS)) {
      g_propagate_error (error, g_steal_pointer (&failure));
      return FALSE;
    }
    if (holds (file, contents))
      return TRUE;
  }
}
