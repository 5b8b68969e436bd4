/* SPDX-License-Identifier: LGPL-2.1-or-later */

#include "checkasm.h"

#include <gst/gst.h>
#include <math.h>
#include <time.h>

#define TRIALS 60
#define TIMED_BATCHES 200
#define BATCH 10

static const Kernel *const tables[] = {
  shrink_kernels,
  saliency_kernels,
  blend_kernels,
  grid_kernels,
  detector_kernels,
};

typedef enum
{
  SAMPLES_NOISE,
  SAMPLES_EXTREMES,
  SAMPLES_HIGHEST,
  SAMPLES_LOWEST,
} Samples;

struct _Trial
{
  GRand *rand;
  Samples samples;
  gboolean timing;
  gint runs;
  gdouble batch_start, fastest;
  guint64 expectations;
  gchar *failure;
  /* Of all results, to compare machines by. */
  GChecksum *digest;
};

gint
trial_size (Trial *trial, gint least, gint most, gint typical)
{
  return trial->timing ? typical
                       : g_rand_int_range (trial->rand, least, most + 1);
}

gint
trial_sample (Trial *trial, gint most)
{
  switch (trial->samples) {
    case SAMPLES_NOISE:
      return g_rand_int_range (trial->rand, 0, most + 1);
    case SAMPLES_EXTREMES:
      return g_rand_boolean (trial->rand) ? most : 0;
    case SAMPLES_HIGHEST:
      return most;
    default:
      return 0;
  }
}

void
trial_fill (Trial *trial, guint8 *bytes, gsize length)
{
  for (gsize i = 0; i < length; i++)
    bytes[i] = trial_sample (trial, G_MAXUINT8);
}

static gdouble
cpu_microseconds (void)
{
  struct timespec now;

  clock_gettime (CLOCK_THREAD_CPUTIME_ID, &now);
  return (gdouble) now.tv_sec * 1e6 + (gdouble) now.tv_nsec / 1e3;
}

gboolean
trial_again (Trial *trial)
{
  if (trial->timing && trial->runs % BATCH == 0) {
    gdouble now = cpu_microseconds ();

    if (trial->runs > 0)
      trial->fastest =
          fmin (trial->fastest, (now - trial->batch_start) / BATCH);
    trial->batch_start = now;
  }
  if (trial->runs++ < (trial->timing ? TIMED_BATCHES * BATCH : 1))
    return TRUE;

  trial->runs = 0;
  return FALSE;
}

void
trial_expect (Trial *trial, gdouble got, gdouble expected, gdouble tolerance)
{
  trial->expectations++;
  g_checksum_update (trial->digest, (const guchar *) &got, sizeof got);
  /* Written so that NaN fails too. */
  if (!trial->failure && !(fabs (got - expected) <= tolerance))
    trial->failure = g_strdup_printf (
        "got %g, expected %g within %g", got, expected, tolerance);
}

static gboolean
check_kernel (const Kernel *kernel, guint32 seed, gboolean timing)
{
  static const Samples turns[] = { SAMPLES_NOISE, SAMPLES_EXTREMES,
    SAMPLES_NOISE, SAMPLES_HIGHEST, SAMPLES_EXTREMES, SAMPLES_LOWEST };
  g_autoptr (GRand) rand = g_rand_new_with_seed (seed);
  g_autoptr (GChecksum) digest = g_checksum_new (G_CHECKSUM_MD5);
  Trial trial = {
    .rand = rand, .timing = timing, .fastest = INFINITY, .digest = digest
  };

  for (guint i = 0; i < (timing ? 1 : TRIALS) && !trial.failure; i++) {
    trial.samples = turns[i % G_N_ELEMENTS (turns)];
    kernel->check (&trial);
  }

  g_autofree gchar *failure =
      trial.expectations ? trial.failure : g_strdup ("checks nothing");

  if (failure)
    g_print ("%-32s FAILED: %s\n", kernel->name, failure);
  else if (timing)
    g_print ("%-32s %8.2f us\n", kernel->name, trial.fastest);
  else
    g_print ("%-32s ok %s\n", kernel->name, g_checksum_get_string (digest));
  return !failure;
}

int
main (int argc, char **argv)
{
  gboolean timing = FALSE, passed = TRUE;
  gint seed = 1;
  g_autofree gchar *only = NULL;
  g_autoptr (GError) error = NULL;
  g_autoptr (GOptionContext) context = g_option_context_new ("[FILE.orc...]");
  const GOptionEntry options[] = {
    { "bench", 0, 0, G_OPTION_ARG_NONE, &timing,
        "Time each kernel at its typical size", NULL },
    { "seed", 0, 0, G_OPTION_ARG_INT, &seed, "Seed of the input", "N" },
    { "only", 0, 0, G_OPTION_ARG_STRING, &only,
        "Run the kernels whose names contain TEXT", "TEXT" },
    { 0 },
  };

  g_option_context_add_main_entries (context, options, NULL);
  if (!g_option_context_parse (context, &argc, &argv, &error)) {
    g_printerr ("%s\n", error->message);
    return 2;
  }
  g_setenv ("GST_REGISTRY_DISABLE", "yes", TRUE);
  gst_init (NULL, NULL);

  for (gint i = 1; i < argc; i++)
    passed &= check_orc_file (argv[i]);
  for (gsize i = 0; i < G_N_ELEMENTS (tables); i++)
    for (const Kernel *kernel = tables[i]; kernel->name; kernel++)
      if (!only || strstr (kernel->name, only))
        passed &= check_kernel (kernel, seed, timing);
  return passed ? 0 : 1;
}
