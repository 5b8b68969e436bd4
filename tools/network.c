/* SPDX-License-Identifier: LGPL-2.1-or-later */

/* gst-novelty network: fetches the catalogue's weights, and has them converted
 * to the ONNX files that cnnembed loads. */

#include "catalogue.h"
#include "commands.h"
#include "download.h"

#include <errno.h>
#include <glib-unix.h>
#include <glib/gstdio.h>

#define HUB "https://huggingface.co"

static gboolean
check_errno (gboolean ok, const gchar *path, GError **error)
{
  gint number = errno;

  if (!ok)
    g_set_error (error, G_FILE_ERROR, g_file_error_from_errno (number),
        "Could not write %s: %s", path, g_strerror (number));
  return ok;
}

static gboolean
run_export (const gchar *const *arguments, GError **error)
{
  const gchar *folder = g_getenv ("GST_NOVELTY_EXPORT_DIR");
  g_autofree gchar *script =
      g_build_filename (folder ? folder : EXPORT_DIR, "export.py", NULL);
  g_autoptr (GSubprocess) python = g_subprocess_new (0, error, PYTHON, "-B",
      script, arguments[0], arguments[1], arguments[2], NULL);

  if (python && g_subprocess_wait_check (python, NULL, error))
    return TRUE;
  g_prefix_error (error,
      "Could not convert the network, which needs the onnx package "
      "(python3-onnx) for " PYTHON ": ");
  return FALSE;
}

static gboolean
fetch (const NoveltyCatalogueEntry *entry, const gchar *path,
    GCancellable *cancellable, GError **error)
{
  const gchar *hub = g_getenv ("HF_ENDPOINT");
  g_autofree gchar *url = g_build_path ("/", hub && *hub ? hub : HUB,
      entry->repository, "resolve", entry->revision, "model.safetensors", NULL);
  g_autoptr (GFile) file = g_file_new_for_path (path);
  g_autoptr (GOutputStream) stream =
      G_OUTPUT_STREAM (g_file_create (file, 0, NULL, error));
  g_autofree gchar *size = g_format_size (entry->size);

  g_printerr (
      "Fetching %s (%s, %s)\n", entry->repository, size, entry->licence);
  return stream &&
      download (url, entry->size, entry->sha256, stream, entry->name,
          cancellable, error) &&
      g_output_stream_close (stream, NULL, error);
}

static gboolean
install (const NoveltyCatalogueEntry *entry, const gchar *path,
    GCancellable *cancellable, GError **error)
{
  g_autofree gchar *folder = g_path_get_dirname (path);
  g_autofree gchar *scratch = g_strconcat (path, ".XXXXXX", NULL);

  /* A missing package should not show only after the download. */
  if (!run_export ((const gchar *[3]){ "--check" }, error) ||
      !check_errno (g_mkdir_with_parents (folder, 0755) == 0, folder, error) ||
      !check_errno (g_mkdtemp (scratch) != NULL, folder, error))
    return FALSE;

  g_autofree gchar *weights = g_build_filename (scratch, "weights", NULL);
  g_autofree gchar *onnx = g_build_filename (scratch, "onnx", NULL);
  gboolean installed = fetch (entry, weights, cancellable, error) &&
      run_export ((const gchar *[]){ entry->name, weights, onnx }, error) &&
      check_errno (g_rename (onnx, path) == 0, path, error);

  g_remove (weights);
  g_remove (onnx);
  g_rmdir (scratch);
  return installed;
}

static gboolean
on_signal (gpointer cancellable)
{
  g_cancellable_cancel (cancellable);
  return G_SOURCE_CONTINUE;
}

static gboolean
get (gchar **names, gboolean force, GError **error)
{
  for (gchar **name = names; *name; name++) {
    if (!novelty_catalogue_find (*name)) {
      g_set_error (error, G_OPTION_ERROR, G_OPTION_ERROR_BAD_VALUE,
          "There is no network \"%s\"; \"gst-novelty network list\" names "
          "them.",
          *name);
      return FALSE;
    }
  }

  g_autoptr (GCancellable) cancellable = g_cancellable_new ();
  guint interrupt = g_unix_signal_add (SIGINT, on_signal, cancellable),
        terminate = g_unix_signal_add (SIGTERM, on_signal, cancellable);
  gboolean got = TRUE;

  for (gchar **name = names; got && *name; name++) {
    const NoveltyCatalogueEntry *entry = novelty_catalogue_find (*name);
    g_autofree gchar *path = novelty_catalogue_get_path (entry);

    got = (!force && g_file_test (path, G_FILE_TEST_IS_REGULAR)) ||
        install (entry, path, cancellable, error);
    if (got)
      g_print ("%s\n", path);
  }
  g_source_remove (interrupt);
  g_source_remove (terminate);
  return got;
}

static void
list (void)
{
  for (const NoveltyCatalogueEntry *entry = novelty_catalogue; entry->name;
       entry++) {
    g_autofree gchar *path = novelty_catalogue_resolve (entry->name, NULL);

    g_print ("%-18s %-8s %4d MB  %-13s %s\n", entry->name,
        path ? "cached" : "-", (gint) (entry->size / 1000000), entry->licence,
        entry->summary);
  }
}

gboolean
network_command (gint argc, gchar **argv, GError **error)
{
  gboolean force = FALSE;
  g_auto (GStrv) words = NULL;
  const GOptionEntry entries[] = {
    { "force", 'f', 0, G_OPTION_ARG_NONE, &force,
        "Fetch a network even if it is in the cache", NULL },
    { G_OPTION_REMAINING, 0, 0, G_OPTION_ARG_STRING_ARRAY, &words, NULL,
        "list | get NAME..." },
    { NULL },
  };
  g_autoptr (GOptionContext) context = g_option_context_new (NULL);

  g_option_context_set_summary (context,
      "Lists the networks that cnnembed knows by name, or fetches them into "
      "your cache\nfrom huggingface.co, or from the mirror in HF_ENDPOINT.");
  g_option_context_add_main_entries (context, entries, NULL);
  if (!g_option_context_parse (context, &argc, &argv, error))
    return FALSE;

  if (words && g_str_equal (words[0], "get") && words[1])
    return get (words + 1, force, error);
  if (words && g_str_equal (words[0], "list") && !words[1]) {
    list ();
    return TRUE;
  }
  g_set_error_literal (error, G_OPTION_ERROR, G_OPTION_ERROR_FAILED,
      "Say \"list\", or \"get\" and a network's name.");
  return FALSE;
}
