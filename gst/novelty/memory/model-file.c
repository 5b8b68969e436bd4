/* SPDX-License-Identifier: LGPL-2.1-or-later */

#include "model-file.h"

#include <glib/gstdio.h>
#include <string.h>

#define FORMAT_VERSION 1
#define MAGIC "GSTNOVL\n"
#define DIGEST_SIZE 32

/* Weights are stored as they lie in memory. */
G_STATIC_ASSERT (G_BYTE_ORDER == G_LITTLE_ENDIAN);

typedef struct
{
  gchar magic[8];
  guint32 version, reserved;
  guint64 size;
  guint8 digest[DIGEST_SIZE];
} Header;

G_STATIC_ASSERT (sizeof (Header) == 56);

GQuark
novelty_model_error_quark (void)
{
  return g_quark_from_static_string ("novelty-model-error-quark");
}

static void
digest_of (const Header *header, guint8 digest[DIGEST_SIZE])
{
  g_autoptr (GChecksum) checksum = g_checksum_new (G_CHECKSUM_SHA256);
  gsize size = DIGEST_SIZE;

  g_checksum_update (
      checksum, (const guchar *) header, offsetof (Header, digest));
  g_checksum_update (
      checksum, (const guchar *) (header + 1), (gssize) header->size);
  g_checksum_get_digest (checksum, digest, &size);
}

static gboolean
damaged (GError **error, const gchar *path, const gchar *why)
{
  g_set_error (error, NOVELTY_MODEL_ERROR, NOVELTY_MODEL_ERROR_DAMAGED,
      "\"%s\" %s.", path, why);
  return FALSE;
}

static gboolean
check_header (
    const Header *header, gsize size, const gchar *path, GError **error)
{
  if (size < sizeof *header ||
      memcmp (header->magic, MAGIC, sizeof header->magic) != 0)
    return damaged (error, path, "is not a gst-novelty model, or is damaged");
  if (header->version > FORMAT_VERSION) {
    g_set_error (error, NOVELTY_MODEL_ERROR, NOVELTY_MODEL_ERROR_NEWER,
        "\"%s\" needs a newer gst-novelty: it has format %u, and this release "
        "reads up to %u.",
        path, header->version, FORMAT_VERSION);
    return FALSE;
  }
  if (header->size != size - sizeof *header)
    return damaged (error, path, "is damaged: it has the wrong length");
  return TRUE;
}

GVariant *
novelty_model_file_read (const gchar *path, GError **error)
{
  GStatBuf status;

  /* Opening a pipe would wait for ever. */
  if (g_stat (path, &status) == 0 && !S_ISREG (status.st_mode)) {
    damaged (error, path, "is not a file");
    return NULL;
  }

  /* Mapped, so that a huge file of another kind is refused without reading. */
  g_autoptr (GMappedFile) file = g_mapped_file_new (path, FALSE, error);

  if (!file)
    return NULL;

  const Header *mapped = (gconstpointer) g_mapped_file_get_contents (file);

  if (!check_header (mapped, g_mapped_file_get_length (file), path, error))
    return NULL;
  g_clear_pointer (&file, g_mapped_file_unref);

  /* A copy, as the mapping would crash us if someone overwrote the file. */
  gchar *contents;
  gsize size;

  if (!g_file_get_contents (path, &contents, &size, error))
    return NULL;

  g_autoptr (GBytes) bytes = g_bytes_new_take (contents, size);
  const Header *header = (gconstpointer) contents;
  guint8 digest[DIGEST_SIZE];

  if (!check_header (header, size, path, error))
    return NULL;
  digest_of (header, digest);
  if (memcmp (digest, header->digest, DIGEST_SIZE) != 0) {
    damaged (error, path, "is damaged: its checksum is wrong");
    return NULL;
  }

  g_autoptr (GBytes) body =
      g_bytes_new_from_bytes (bytes, sizeof *header, header->size);

  return g_variant_ref_sink (
      g_variant_new_from_bytes (G_VARIANT_TYPE_VARDICT, body, FALSE));
}

gboolean
novelty_model_file_write (const gchar *path, GVariant *model, GError **error)
{
  gsize size = g_variant_get_size (model);
  g_autofree Header *header = g_malloc (sizeof *header + size);

  *header = (Header){ .version = FORMAT_VERSION, .size = size };
  memcpy (header->magic, MAGIC, sizeof header->magic);
  g_variant_store (model, header + 1);
  digest_of (header, header->digest);

  /* A model shows what the camera saw, so a private one must stay private. */
  GStatBuf old;
  gboolean replaces = g_stat (path, &old) == 0;
  gint mode = replaces ? (gint) old.st_mode & 0777 : 0666;

  if (!g_file_set_contents_full (path, (gchar *) header,
          (gssize) (sizeof *header + size),
          G_FILE_SET_CONTENTS_CONSISTENT | G_FILE_SET_CONTENTS_DURABLE, mode,
          error))
    return FALSE;
  /* Gives back what the umask took. */
  if (replaces)
    g_chmod (path, mode);
  return TRUE;
}
