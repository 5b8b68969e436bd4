/* SPDX-License-Identifier: LGPL-2.1-or-later */

#include "commands.h"

#include <locale.h>

#define EXIT_USAGE 2

typedef struct
{
  const gchar *name, *summary;
  CommandFunc run;
} Command;

static const Command commands[] = {
#ifdef HAVE_CURL
  { "network", "List or fetch the networks for cnnembed", network_command },
#endif
#ifdef HAVE_JSON
  { "search", "Search recorded approaches for an object", search_command },
#endif
  { NULL },
};

static gchar *
list_commands (void)
{
  GString *text = g_string_new ("Commands, each with a --help of its own:");

  for (const Command *command = commands; command->name; command++)
    g_string_append_printf (
        text, "\n  %-9s %s", command->name, command->summary);
  return g_string_free (text, FALSE);
}

static gboolean
run (gint argc, gchar **argv, GError **error)
{
  gboolean version = FALSE;
  const GOptionEntry entries[] = {
    { "version", 0, 0, G_OPTION_ARG_NONE, &version, "Print the version", NULL },
    { NULL },
  };
  g_autoptr (GOptionContext) context = g_option_context_new ("COMMAND ...");
  g_autofree gchar *summary = list_commands ();

  g_option_context_set_summary (context, summary);
  g_option_context_set_strict_posix (context, TRUE);
  g_option_context_add_main_entries (context, entries, NULL);
  if (!g_option_context_parse (context, &argc, &argv, error))
    return FALSE;
  if (version) {
    g_print ("gst-novelty " VERSION "\n");
    return TRUE;
  }
  if (argc < 2) {
    g_set_error_literal (
        error, G_OPTION_ERROR, G_OPTION_ERROR_FAILED, "Name a command.");
    return FALSE;
  }

  for (const Command *command = commands; command->name; command++)
    if (g_str_equal (argv[1], command->name)) {
      g_autofree gchar *name = g_strconcat ("gst-novelty ", argv[1], NULL);

      g_set_prgname (name);
      return gst_init_check (NULL, NULL, error) &&
          command->run (argc - 1, argv + 1, error);
    }
  g_set_error (error, G_OPTION_ERROR, G_OPTION_ERROR_FAILED,
      "There is no command \"%s\".", argv[1]);
  return FALSE;
}

int
main (int argc, char **argv)
{
  g_autoptr (GError) error = NULL;

  setlocale (LC_ALL, "");
  if (run (argc, argv, &error))
    return EXIT_SUCCESS;

  g_printerr ("%s: %s\n", g_get_prgname (), error->message);
  if (error->domain != G_OPTION_ERROR)
    return EXIT_FAILURE;
  g_printerr ("Try \"%s --help\".\n", g_get_prgname ());
  return EXIT_USAGE;
}
