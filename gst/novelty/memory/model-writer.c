/* SPDX-License-Identifier: LGPL-2.1-or-later */

#include "model-writer.h"
#include "model-file.h"

#include <errno.h>
#include <fcntl.h>
#include <glib/gstdio.h>
#include <sys/file.h>
#include <unistd.h>

#define MAX_LINKS 40

struct _NoveltyModelWriter
{
  gchar *path, *lock_path;
  gint lock;

  GThread *thread;
  gint busy; /* atomic */
  GVariant *model;
};

static gboolean
is_linked_at (gint fd, const gchar *path)
{
  struct stat opened, named;

  return fstat (fd, &opened) == 0 && stat (path, &named) == 0 &&
      opened.st_dev == named.st_dev && opened.st_ino == named.st_ino;
}

/* The model itself cannot carry the lock, as each save replaces it. Making the
 * lock file also shows that the folder can be written. Returns an errno. */
static gint
take_lock (NoveltyModelWriter *writer)
{
  if (g_access (writer->path, W_OK) != 0 && errno != ENOENT)
    return errno;

  for (;;) {
    gint fd = g_open (writer->lock_path, O_RDWR | O_CREAT | O_CLOEXEC, 0666);

    if (fd < 0)
      return errno;

    gint failure = flock (fd, LOCK_EX | LOCK_NB) == 0 ? 0 : errno;

    /* The last holder may have removed the file since we opened it. */
    if (!failure && is_linked_at (fd, writer->lock_path)) {
      writer->lock = fd;
      return 0;
    }
    close (fd);
    if (failure)
      return failure;
  }
}

/* Saving through a symbolic link must not replace the link, even one whose
 * target is yet to be made. A loop is left for the caller to run into. */
static gchar *
follow_links (const gchar *path)
{
  gchar *followed = g_strdup (path), *target;

  for (gint i = 0;
       i < MAX_LINKS && (target = g_file_read_link (followed, NULL)); i++) {
    g_autofree gchar *folder = g_path_get_dirname (followed);

    g_free (followed);
    followed = g_build_filename (
        g_path_is_absolute (target) ? "" : folder, target, NULL);
    g_free (target);
  }
  return followed;
}

/* Absolute, as the program may change its folder. Only the system knows where
 * ".." leads after a link, so the path is not tidied. */
static gchar *
locate (const gchar *path)
{
  g_autofree gchar *followed = follow_links (path),
                   *here = g_get_current_dir ();

  return g_build_filename (
      g_path_is_absolute (followed) ? "" : here, followed, NULL);
}

NoveltyModelWriter *
novelty_model_writer_new (const gchar *path, GError **error)
{
  NoveltyModelWriter *writer = g_new0 (NoveltyModelWriter, 1);

  writer->path = locate (path);
  writer->lock_path = g_strconcat (writer->path, ".lock", NULL);
  writer->lock = -1;

  gint failure = take_lock (writer);

  if (!failure)
    return writer;
  if (failure == EWOULDBLOCK)
    g_set_error (error, NOVELTY_MODEL_ERROR, NOVELTY_MODEL_ERROR_IN_USE,
        "Another gwrnovelty is learning into \"%s\".", path);
  else
    g_set_error (error, G_FILE_ERROR, g_file_error_from_errno (failure),
        "The model \"%s\" cannot be written: %s.", path, g_strerror (failure));
  novelty_model_writer_free (writer);
  return NULL;
}

void
novelty_model_writer_free (NoveltyModelWriter *writer)
{
  novelty_model_writer_finish (writer, NULL);
  if (writer->lock >= 0) {
    g_unlink (writer->lock_path);
    close (writer->lock);
  }
  g_free (writer->path);
  g_free (writer->lock_path);
  g_free (writer);
}

static gpointer
write_model (gpointer data)
{
  NoveltyModelWriter *writer = data;
  GError *error = NULL;

  novelty_model_file_write (writer->path, writer->model, &error);
  g_clear_pointer (&writer->model, g_variant_unref);
  g_atomic_int_set (&writer->busy, FALSE);
  return error;
}

void
novelty_model_writer_start (NoveltyModelWriter *writer, GVariant *model)
{
  novelty_model_writer_finish (writer, NULL);
  writer->model = g_variant_ref_sink (model);
  g_atomic_int_set (&writer->busy, TRUE);
  writer->thread = g_thread_new ("novelty-save", write_model, writer);
}

gboolean
novelty_model_writer_is_busy (NoveltyModelWriter *writer)
{
  return g_atomic_int_get (&writer->busy);
}

gboolean
novelty_model_writer_finish (NoveltyModelWriter *writer, GError **error)
{
  GError *failure =
      writer->thread ? g_thread_join (g_steal_pointer (&writer->thread)) : NULL;

  if (!failure)
    return TRUE;
  g_propagate_prefixed_error (error, failure, "The model could not be saved: ");
  return FALSE;
}
