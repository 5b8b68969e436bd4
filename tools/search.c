/* SPDX-License-Identifier: LGPL-2.1-or-later */

/* gst-novelty search: runs the bandit on recorded approaches. */

#include "commands.h"
#include "figures.h"
#include "progress.h"
#include "simulator.h"

#include <errno.h>
#include <stdio.h>

#define UNSET G_MININT

typedef struct
{
  gchar *path, *policy, *compare, *network, *plot;
  gint explore, budget;
  NoveltySearchSettings settings;
  GPtrArray *trials;
  Views *views;
} Job;

static void
job_clear (Job *job)
{
  g_free (job->path);
  g_free (job->policy);
  g_free (job->compare);
  g_free (job->network);
  g_free (job->plot);
  g_clear_pointer (&job->trials, g_ptr_array_unref);
  g_clear_pointer (&job->views, views_free);
}

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC (Job, job_clear)

static gboolean
misuse (GError **error, const gchar *message)
{
  g_set_error_literal (
      error, G_OPTION_ERROR, G_OPTION_ERROR_BAD_VALUE, message);
  return FALSE;
}

/* Leaves *@value alone if @nick is NULL. */
static gboolean
read_enum (GType type, const gchar *nick, gint *value)
{
  g_autoptr (GEnumClass) values = g_type_class_ref (type);
  const GEnumValue *found =
      nick ? g_enum_get_value_by_nick (values, nick) : NULL;

  if (found)
    *value = found->value;
  return found || !nick;
}

static gboolean
check_options (Job *job, GError **error)
{
  NoveltySearchSettings *settings = &job->settings;

  if (!job->path)
    return misuse (error, "Name a file with --trials.");
  if (!read_enum (
          novelty_policy_get_type (), job->policy, (gint *) &settings->policy))
    return misuse (error, "--policy must be bayes or explore-commit.");
  if (!read_enum (novelty_compare_get_type (), job->compare,
          (gint *) &settings->compare))
    return misuse (error, "--compare must be auto, embedding or picture.");
  if (job->budget < 0)
    return misuse (error, "--budget must not be negative.");
  if (job->plot && !g_str_has_suffix (job->plot, ".svg"))
    return misuse (error, "--plot needs a name that ends in .svg.");
  if (job->plot && job->policy)
    return misuse (error, "--plot draws every policy, so leave out --policy.");
  if (job->explore == UNSET)
    return TRUE;
  if (job->explore < 1 || settings->policy != NOVELTY_POLICY_EXPLORE_COMMIT)
    return misuse (
        error, "--explore needs --policy explore-commit, and 1 view or more.");
  settings->explore = job->explore;
  return TRUE;
}

static gboolean
parse_options (Job *job, gint argc, gchar **argv, GError **error)
{
  const GOptionEntry entries[] = {
    { "trials", 0, 0, G_OPTION_ARG_FILENAME, &job->path,
        "The trials, one a line", "FILE" },
    { "policy", 0, 0, G_OPTION_ARG_STRING, &job->policy,
        "bayes (default), or the paper's explore-commit", "NAME" },
    { "explore", 0, 0, G_OPTION_ARG_INT, &job->explore,
        "Views of each arm before explore-commit commits (default 20)", "N" },
    { "network", 0, 0, G_OPTION_ARG_FILENAME, &job->network,
        "Describe with cnnembed and this network or ONNX file", "NAME" },
    { "compare", 0, 0, G_OPTION_ARG_STRING, &job->compare,
        "auto (default), embedding or picture", "WHAT" },
    { "budget", 0, 0, G_OPTION_ARG_INT, &job->budget,
        "Give up a trial after this many views", "N" },
    { "plot", 0, 0, G_OPTION_ARG_FILENAME, &job->plot,
        "Draw the paper's figures 6 and 7 instead of printing; needs an "
        "\"answer\" in each trial",
        "FILE.svg" },
    { NULL },
  };
  g_autoptr (GOptionContext) context = g_option_context_new (NULL);

  g_option_context_set_summary (context,
      "Searches recorded approaches for the object in a picture. For each line "
      "of\n"
      "  {\"query\": picture, \"arms\": [video or folder, ...]}\n"
      "it prints\n"
      "  {\"best\": [arm after each view, ...], \"verdict\": arm or null, "
      "\"outcome\": ...}\n"
      "where arms count from 0, and the outcome is found, absent or "
      "undecided.");
  g_option_context_add_main_entries (context, entries, NULL);
  if (!g_option_context_parse (context, &argc, &argv, error))
    return FALSE;
  return argc > 1 ? misuse (error, "There are no arguments but options.")
                  : check_options (job, error);
}

static gboolean
check_exists (const gchar *path, GError **error)
{
  if (g_file_test (path, G_FILE_TEST_EXISTS))
    return TRUE;
  g_set_error (
      error, G_FILE_ERROR, G_FILE_ERROR_NOENT, "There is no \"%s\".", path);
  return FALSE;
}

/* Finds what can be found wrong before any time is spent. */
static gboolean
check_trial (const Job *job, const Trial *trial, GError **error)
{
  if (job->plot && !trial->has_answer) {
    g_set_error_literal (error, G_FILE_ERROR, G_FILE_ERROR_INVAL,
        "--plot needs an \"answer\": the right arm, or null.");
    return FALSE;
  }
  for (guint i = 0; i < trial->arms->len; i++)
    if (!check_exists (trial->arms->pdata[i], error))
      return FALSE;
  return check_exists (trial->query, error);
}

static gboolean
blame (const Job *job, const Trial *trial, GError **error)
{
  g_prefix_error (error, "%s, line %u: ", job->path, trial->line);
  return FALSE;
}

static gboolean
load_trials (Job *job, GError **error)
{
  g_autofree gchar *text = NULL, *folder = g_path_get_dirname (job->path);
  gsize length;

  if (!g_file_get_contents (job->path, &text, &length, error))
    return FALSE;
  job->trials = trials_parse (text, length, folder, error);
  if (!job->trials) {
    g_prefix_error (error, "%s, ", job->path);
    return FALSE;
  }
  for (guint i = 0; i < job->trials->len; i++)
    if (!check_trial (job, job->trials->pdata[i], error))
      return blame (job, job->trials->pdata[i], error);
  return TRUE;
}

static gboolean
run_trial (const Job *job, guint index, const gchar *label, Outcome *outcome,
    GError **error)
{
  const Trial *trial = job->trials->pdata[index];

  progress_show (label, (gint) (100 * index / job->trials->len));

  gboolean ran =
      simulate (outcome, trial, job->views, &job->settings, job->budget, error);

  progress_clear ();
  return ran || blame (job, trial, error);
}

static gboolean
print_outcome (const Outcome *outcome, GError **error)
{
  g_autoptr (GEnumClass) verdicts = g_type_class_ref (GST_TYPE_NOVELTY_VERDICT);

  printf ("{\"best\": [");
  for (guint i = 0; i < outcome->best->len; i++)
    printf (i ? ", %d" : "%d", g_array_index (outcome->best, gint, i));
  if (outcome->verdict == GST_NOVELTY_VERDICT_FOUND)
    printf ("], \"verdict\": %d", outcome->arm);
  else
    printf ("], \"verdict\": null");
  printf (", \"outcome\": \"%s\"}\n",
      g_enum_get_value (verdicts, outcome->verdict)->value_nick);
  if (fflush (stdout) == 0)
    return TRUE;
  g_set_error (error, G_FILE_ERROR, G_FILE_ERROR_IO,
      "Cannot write the results: %s", g_strerror (errno));
  return FALSE;
}

static gboolean
print_trials (const Job *job, GError **error)
{
  for (guint i = 0; i < job->trials->len; i++) {
    g_auto (Outcome) outcome = { 0 };

    if (!run_trial (job, i, "Searching", &outcome, error) ||
        !print_outcome (&outcome, error))
      return FALSE;
  }
  return TRUE;
}

/* As in the paper, only trials whose query is present count. */
static gboolean
add_curve (const Job *job, Figures *figures, const gchar *label, GError **error)
{
  figures_add_curve (figures, label);
  for (guint i = 0; i < job->trials->len; i++) {
    const Trial *trial = job->trials->pdata[i];
    g_auto (Outcome) outcome = { 0 };

    if (trial->answer == NOVELTY_NO_ARM)
      continue;
    if (!run_trial (job, i, label, &outcome, error))
      return FALSE;
    figures_add_trial (figures, outcome.best, trial->answer);
  }
  return TRUE;
}

static gboolean
plot_trials (Job *job, GError **error)
{
  static const guint explores[] = { 1, 5, 10, 20, 50 };
  g_autoptr (Figures) figures = figures_new ();

  job->settings.policy = NOVELTY_POLICY_BAYES;
  if (!add_curve (job, figures, "bayes", error))
    return FALSE;
  job->settings.policy = NOVELTY_POLICY_EXPLORE_COMMIT;
  for (guint i = 0; i < G_N_ELEMENTS (explores); i++) {
    g_autofree gchar *label =
        g_strdup_printf ("explore-commit, N′=%u", explores[i]);

    job->settings.explore = explores[i];
    if (!add_curve (job, figures, label, error))
      return FALSE;
  }

  g_autofree gchar *svg = figures_to_svg (figures);

  return g_file_set_contents (job->plot, svg, -1, error);
}

gboolean
search_command (gint argc, gchar **argv, GError **error)
{
  g_auto (Job) job = { .explore = UNSET,
    .settings = { .explore = NOVELTY_DEFAULT_EXPLORE,
        .confidence = NOVELTY_DEFAULT_CONFIDENCE } };

  if (!parse_options (&job, argc, argv, error) || !load_trials (&job, error))
    return FALSE;
  job.views = views_new (job.network, error);
  return job.views &&
      (job.plot ? plot_trials (&job, error) : print_trials (&job, error));
}
