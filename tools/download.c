/* SPDX-License-Identifier: LGPL-2.1-or-later */

#include "download.h"
#include "progress.h"

#include <curl/curl.h>

#define PATIENCE 60L /* seconds without data */

typedef struct
{
  GOutputStream *to;
  GChecksum *checksum;
  goffset size, received;
  const gchar *label;
  gint shown; /* per cent */
  GCancellable *cancellable;
  GError *error;
} Download;

G_DEFINE_AUTOPTR_CLEANUP_FUNC (CURL, curl_easy_cleanup)

static size_t
on_data (char *data, size_t unit, size_t count, void *user_data)
{
  Download *self = user_data;

  self->received += (goffset) count;
  if (self->received > self->size ||
      !g_output_stream_write_all (
          self->to, data, count, NULL, NULL, &self->error))
    return 0;
  g_checksum_update (self->checksum, (guchar *) data, (gssize) count);
  return count;
}

static int
on_progress (void *user_data, curl_off_t total, curl_off_t now,
    curl_off_t upload_total, curl_off_t upload_now)
{
  Download *self = user_data;
  gint percent = (gint) (100 * MIN (self->received, self->size) / self->size);

  if (percent != self->shown)
    progress_show (self->label, percent);
  self->shown = percent;
  while (g_main_context_iteration (NULL, FALSE))
    ;
  return !self->error &&
      g_cancellable_set_error_if_cancelled (self->cancellable, &self->error);
}

gboolean
download (const gchar *url, goffset size, const gchar *sha256,
    GOutputStream *to, const gchar *label, GCancellable *cancellable,
    GError **error)
{
  g_autoptr (CURL) curl = curl_easy_init ();
  g_autoptr (GChecksum) checksum = g_checksum_new (G_CHECKSUM_SHA256);
  Download self = { to, checksum, size, 0, label, -1, cancellable, NULL };
  gchar reason[CURL_ERROR_SIZE] = "";

  curl_easy_setopt (curl, CURLOPT_URL, url);
  curl_easy_setopt (curl, CURLOPT_USERAGENT, PACKAGE "/" VERSION);
  curl_easy_setopt (curl, CURLOPT_FOLLOWLOCATION, 1L);
  curl_easy_setopt (curl, CURLOPT_MAXREDIRS, 10L);
  curl_easy_setopt (curl, CURLOPT_FAILONERROR, 1L);
  curl_easy_setopt (curl, CURLOPT_CONNECTTIMEOUT, PATIENCE);
  curl_easy_setopt (curl, CURLOPT_LOW_SPEED_LIMIT, 1L);
  curl_easy_setopt (curl, CURLOPT_LOW_SPEED_TIME, PATIENCE);
  curl_easy_setopt (curl, CURLOPT_ERRORBUFFER, reason);
  curl_easy_setopt (curl, CURLOPT_WRITEFUNCTION, on_data);
  curl_easy_setopt (curl, CURLOPT_WRITEDATA, &self);
  curl_easy_setopt (curl, CURLOPT_XFERINFOFUNCTION, on_progress);
  curl_easy_setopt (curl, CURLOPT_XFERINFODATA, &self);
  curl_easy_setopt (curl, CURLOPT_NOPROGRESS, 0L);

  CURLcode code = curl_easy_perform (curl);

  progress_clear ();
  if (self.error)
    g_propagate_error (error, self.error);
  else if (self.received > size)
    g_set_error (error, G_IO_ERROR, G_IO_ERROR_INVALID_DATA,
        "%s is longer than it should be.", url);
  else if (code != CURLE_OK)
    g_set_error (error, G_IO_ERROR, G_IO_ERROR_FAILED, "Could not fetch %s: %s",
        url, *reason ? reason : curl_easy_strerror (code));
  else if (!g_str_equal (g_checksum_get_string (checksum), sha256))
    g_set_error (error, G_IO_ERROR, G_IO_ERROR_INVALID_DATA,
        "%s has the checksum %s, where %s was expected.", url,
        g_checksum_get_string (checksum), sha256);
  else
    return TRUE;
  return FALSE;
}
