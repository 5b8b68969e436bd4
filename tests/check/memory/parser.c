/* SPDX-License-Identifier: LGPL-2.1-or-later */

/* Models whose checksum is right but whose contents are not. */

#include "memory/any-memory.h"
#include "memory/model-file.h"

#include <glib/gstdio.h>
#include <gst/check/check.h>
#include <math.h>
#include <unistd.h>

#define MUTANTS 1500

/* As docs/model-file.md gives them. */
#define DIGEST_AT 24
#define BODY_AT 56

/* Small, so that most of a file is structure. */
static const NoveltyShape shapes[] = {
  { "grid", TRUE, 3, 2, 2, 0 },
  { "patches", FALSE, 0, 0, 3, 0 },
};

/* Learns and inspects random views. */
static void
exercise (
    NoveltyMemory *memory, const NoveltyShape *shape, GRand *rand, gint frames)
{
  const NoveltyMemorySettings settings = {
    { 0.9, 0.5, 0.1, 0.1, 3.33, 1.05, 1, 1, 50 }, 3000, 0.5, NULL
  };
  const NoveltyBox box = { 0, 0, 0.5f, 0.5f };
  g_autoptr (GArray) found =
      g_array_new (FALSE, FALSE, sizeof (NoveltyCandidate));
  gfloat values[5];
  const guint8 *bytes = (guint8 *) values;
  const NoveltyView view = { *shape, { bytes, bytes, bytes }, values, &box, 1,
    1 };

  for (gint frame = 0; frame < frames; frame++) {
    NoveltyJudgement judgement = { .candidates = found };

    for (gsize i = 0; i < G_N_ELEMENTS (values); i++)
      values[i] = g_rand_double (rand);
    if (memory->gwr.nodes->len) {
      memory->class->inspect (memory, &settings, &view, &judgement);
      fail_unless (found->len > 0 &&
          isfinite (g_array_index (found, NoveltyCandidate, 0).evidence));
      g_array_set_size (found, 0);
      memory->class->absorb (memory, &settings, &view, &box);
    }
    memory->class->learn (memory, &settings, &view, &judgement);
  }
}

static void
write_sealed (const gchar *path, guint8 *file, gsize size)
{
  g_autoptr (GChecksum) checksum = g_checksum_new (G_CHECKSUM_SHA256);
  gsize digest_size = BODY_AT - DIGEST_AT;

  g_checksum_update (checksum, file, DIGEST_AT);
  g_checksum_update (checksum, file + BODY_AT, size - BODY_AT);
  g_checksum_get_digest (checksum, file + DIGEST_AT, &digest_size);
  fail_unless (g_file_set_contents_full (
      path, (gchar *) file, size, G_FILE_SET_CONTENTS_NONE, 0600, NULL));
}

GST_START_TEST (test_mutant_is_refused_or_works)
{
  const NoveltyShape *shape = &shapes[__i__];
  g_autoptr (GRand) rand = g_rand_new_with_seed (1);
  g_autofree gchar *path = NULL, *original = NULL;
  NoveltyMemory *memory = novelty_memory_new (shape);
  gint refused = 0, used = 0;
  gsize size;

  close (g_file_open_tmp (NULL, &path, NULL));
  exercise (memory, shape, rand, 12);

  g_autoptr (GVariant) model =
      g_variant_ref_sink (novelty_memory_to_variant (memory));

  novelty_memory_free (memory);
  fail_unless (novelty_model_file_write (path, model, NULL) &&
      g_file_get_contents (path, &original, &size, NULL));

  g_autofree guint8 *file = g_malloc (size);

  for (gint mutant = 0; mutant < MUTANTS; mutant++) {
    g_autoptr (GError) error = NULL;

    memcpy (file, original, size);
    for (gint i = 0; i <= mutant % 3; i++) {
      guint8 *byte = &file[g_rand_int_range (rand, BODY_AT, size)];

      *byte = mutant % 2 ? *byte + g_rand_int_range (rand, -4, 5)
                         : g_rand_int_range (rand, 0, 256);
    }
    write_sealed (path, file, size);
    if (!(memory = novelty_memory_read (path, &error))) {
      fail_unless (strstr (error->message, "make no sense"));
      refused++;
      continue;
    }
    memory->shape.signature = shape->signature;
    if (novelty_memory_check_shape (memory, shape, NULL)) {
      exercise (memory, shape, rand, 3);
      used++;
    }
    novelty_memory_free (memory);
  }
  g_remove (path);
  fail_unless (refused > MUTANTS / 10 && used > MUTANTS / 10);
}
GST_END_TEST

static Suite *
parser_suite (void)
{
  Suite *suite = suite_create ("parser");
  TCase *tests = tcase_create ("general");

  suite_add_tcase (suite, tests);
  tcase_add_loop_test (
      tests, test_mutant_is_refused_or_works, 0, G_N_ELEMENTS (shapes));
  return suite;
}

GST_CHECK_MAIN (parser)
