/* SPDX-License-Identifier: LGPL-2.1-or-later */

#include "cache.h"

#include <string.h>

/* Each entry ends with the MD5 of the rest, in hexadecimal. */
#define SEAL_SIZE 32

gchar *
cache_key (const gchar *recipe, const gchar *path, GError **error)
{
  g_autoptr (GMappedFile) file = g_mapped_file_new (path, FALSE, error);

  if (!file)
    return NULL;
  return g_compute_hmac_for_data (G_CHECKSUM_SHA256, (const guchar *) recipe,
      strlen (recipe), (guchar *) g_mapped_file_get_contents (file),
      g_mapped_file_get_length (file));
}

static gchar *
path_of (const gchar *key)
{
  return g_build_filename (
      g_get_user_cache_dir (), PACKAGE, "embeddings", key, NULL);
}

GBytes *
cache_load (const gchar *key)
{
  g_autofree gchar *path = path_of (key), *entry = NULL;
  gsize size;

  if (!g_file_get_contents (path, &entry, &size, NULL) || size <= SEAL_SIZE)
    return NULL;
  size -= SEAL_SIZE;

  g_autofree gchar *seal =
      g_compute_checksum_for_data (G_CHECKSUM_MD5, (guchar *) entry, size);

  if (!g_str_equal (seal, entry + size))
    return NULL;
  return g_bytes_new_take (g_steal_pointer (&entry), size);
}

gboolean
cache_store (const gchar *key, GBytes *value, GError **error)
{
  g_autofree gchar *path = path_of (key), *folder = g_path_get_dirname (path);
  g_autofree gchar *seal = g_compute_checksum_for_bytes (G_CHECKSUM_MD5, value);
  g_autoptr (GString) entry = g_string_new_len (
      g_bytes_get_data (value, NULL), (gssize) g_bytes_get_size (value));

  g_string_append (entry, seal);
  g_mkdir_with_parents (folder, 0700);
  return g_file_set_contents (path, entry->str, (gssize) entry->len, error);
}
