/* SPDX-License-Identifier: LGPL-2.1-or-later */

/* The model file: when it is written, and when it is refused. */

#include "gwrnovelty-files.h"

#include <unistd.h>

static const gchar *const modes[] = { "model=m", "model=m mode=inspect",
  "model=m mode=adapt", LEARN };

/* At the end of the stream, at a stop, and on the signal. */
GST_START_TEST (test_save_replaces_the_file_whole)
{
  learn_wall (GRID, LEARN, 1, 0);

  g_autoptr (GBytes) before = read_file ("m");
  g_autoptr (GMappedFile) held = g_mapped_file_new ("m", FALSE, NULL);
  g_autoptr (GBytes) old = g_mapped_file_get_bytes (held);
  g_autoptr (Rig) rig = rig_new (GRID, LEARN);

  fail_unless (g_chmod ("m", 0600) == 0);
  rig_run (rig, 2);
  fail_unless (model_is (before));
  if (__i__ == 0)
    rig_end_stream (rig);
  else if (__i__ == 1)
    rig_stop (rig);
  else
    fail_unless (rig_emit (rig, "save"));
  fail_if (model_is (before));
  fail_unless (g_bytes_equal (old, before), "it was written in place");
  assert_equals_int (stat_model ().st_mode & 0777, 0600);
  rig_stop (rig);

  g_autoptr (GDir) files = g_dir_open (".", 0, NULL);

  assert_equals_string (g_dir_read_name (files), "m");
  fail_if (g_dir_read_name (files));
}
GST_END_TEST

GST_START_TEST (test_saves_while_learning)
{
  g_autoptr (Rig) rig = rig_new (GRID, LEARN " save-interval=3");

  rig_run (rig, 2);
  fail_if (g_file_test ("m", G_FILE_TEST_EXISTS));
  rig_run (rig, 2);
  /* The write is another thread's. */
  while (!g_file_test ("m", G_FILE_TEST_EXISTS))
    g_usleep (1000);

  g_autoptr (Rig) reader = rig_new (GRID, "model=m");

  rig_run (reader, 1);
  assert_states (reader, "settling inspecting ");
}
GST_END_TEST

GST_START_TEST (test_failed_save_is_reported_and_retried)
{
  g_autoptr (Rig) rig = rig_new (GRID, LEARN " save-interval=1");

  fail_unless (g_mkdir ("m", 0700) == 0);
  while (!rig->warnings)
    rig_run (rig, 1);
  fail_if (rig->error || rig_emit (rig, "save"));
  assert_error (rig, "could not be saved");
  fail_unless (g_rmdir ("m") == 0 && rig_emit (rig, "save"));
  fail_unless (stat_model ().st_size > 0);
}
GST_END_TEST

static const struct
{
  gssize length; /* to keep, or -1 */
  gssize flipped; /* the byte to change, or -1 */
  const gchar *words;
} injuries[] = {
  { 0, -1, "not a gst-novelty model" },
  { 30, -1, "damaged" },
  { 2000, -1, "wrong length" },
  { -1, 0, "not a gst-novelty model" },
  { -1, 9, "needs a newer" },
  { -1, 12, "checksum" },
  { -1, 30, "checksum" },
  { -1, 3000, "checksum" },
};

GST_START_TEST (test_bad_model_is_refused_and_kept)
{
  gsize size;

  learn_wall (GRID, LEARN, 1, 0);

  gchar *bytes = g_bytes_unref_to_data (read_file ("m"), &size);

  if (injuries[__i__].length >= 0)
    size = injuries[__i__].length;
  else
    bytes[injuries[__i__].flipped] ^= 1;
  fail_unless (g_file_set_contents ("m", bytes, size, NULL));

  g_autoptr (GBytes) bad = g_bytes_new_take (bytes, size);

  for (gsize i = 0; i < G_N_ELEMENTS (modes); i++) {
    g_autoptr (Rig) rig = rig_new (GRID, modes[i]);

    assert_error (rig, injuries[__i__].words);
    fail_if (rig->harness || rig_emit (rig, "save"));
    rig_stop (rig);
    fail_unless (model_is (bad));
  }
}
GST_END_TEST

static const struct
{
  const gchar *front;
  gint height;
  const gchar *words;
} misfits[] = {
  { SALIENT, 120, "regions=salient" },
  { "saliencymap width=80 ! hsihistogram", 120, "width=80" },
  { GRID, 90, "aspect ratio" },
};

GST_START_TEST (test_other_settings_are_refused)
{
  learn_wall (GRID, LEARN, 1, 0);

  g_autoptr (GBytes) before = read_file ("m");

  for (gsize i = 0; i < G_N_ELEMENTS (modes); i++) {
    g_autoptr (Rig) rig = rig_new (misfits[__i__].front, modes[i]);

    rig->camera.height = misfits[__i__].height;
    fail_if (rig_step (rig));
    assert_error (rig, misfits[__i__].words);
    rig_stop (rig);
    fail_unless (model_is (before));
  }
}
GST_END_TEST

/* Not even root can write to the first three. */
static const gchar *const false_starts[][2] = {
  { "mode=learn model=nowhere/m", "cannot be written" },
  { "mode=learn model=file/m", "cannot be written" },
  { "mode=learn model=folder", "is not a file" },
  { "mode=learn model=loop", "cannot be written" },
  { "mode=learn model=\"\"", "is empty" },
  { "model=m", "There is no model" },
  { "mode=inspect model=m", "There is no model" },
  { "mode=adapt model=m", "There is no model" },
  { "mode=inspect", "nothing to inspect against" },
};

GST_START_TEST (test_bad_path_fails_at_the_start)
{
  fail_unless (g_file_set_contents ("file", "", 0, NULL) &&
      g_mkdir ("folder", 0700) == 0 && symlink ("loop", "loop") == 0);

  g_autoptr (Rig) rig = rig_new (GRID, false_starts[__i__][0]);

  assert_error (rig, false_starts[__i__][1]);
  fail_if (rig->harness || g_file_test ("m", G_FILE_TEST_EXISTS) ||
      g_file_test ("m.lock", G_FILE_TEST_EXISTS));
}
GST_END_TEST

/* Models of the still wall, as each format version wrote them. Every later
 * release must open them, so never write them again. */
static const gchar *const stored[][2] = {
  { GRID, "format-1-grid.gwr" },
  { SALIENT, "format-1-salient.gwr" },
};

GST_START_TEST (test_stored_model_still_works)
{
  g_autofree gchar *path =
      g_build_filename (g_getenv ("TEST_FILES"), stored[__i__][1], NULL);

  fail_unless (symlink (path, "m") == 0);

  g_autoptr (Rig) rig = rig_new (stored[__i__][0], "model=m");

  rig_run (rig, 3);
  assert_states (rig, "settling inspecting ");
  assert_events (rig, 0, 0);
  rig->camera.things[0] = red_box;
  rig_run (rig, 1);
  fail_unless (rig_find (rig, &red_box, NULL));
}
GST_END_TEST

GST_START_TEST (test_inspecting_never_writes)
{
  learn_wall (GRID, LEARN, 1, 0);

  GStatBuf before = stat_model ();
  g_autoptr (GBytes) contents = read_file ("m");
  g_autoptr (Rig) rig = rig_new (GRID, modes[__i__]);

  g_object_set (rig->detector, "save-interval", 0.0, "adapt-time", 0.0, NULL);
  rig->camera.things[0] = red_box;
  rig_run (rig, 3);
  fail_if (
      rig_emit (rig, "reset") || g_file_test ("m.lock", G_FILE_TEST_EXISTS));
  rig_emit (rig, "save");
  rig_end_stream (rig);
  rig_stop (rig);
  assert_events (rig, 1, 1);
  fail_unless (stat_model ().st_ino == before.st_ino && model_is (contents));
}
GST_END_TEST

/* The link is made before the model that it points to. */
GST_START_TEST (test_one_learner_by_any_name)
{
  fail_unless (symlink ("m", "link") == 0);

  g_autoptr (Rig) holder = rig_new (GRID, "mode=learn model=link");
  g_autoptr (Rig) rival = rig_new (GRID, LEARN);

  assert_error (rival, "Another gwrnovelty");
  assert_equals_int (rival->error->code, GST_RESOURCE_ERROR_BUSY);
  rig_run (holder, 2);
  rig_stop (holder);

  g_autoptr (GBytes) before = read_file ("m");

  learn_wall (GRID, "mode=learn model=link", 2, 0);
  fail_unless (g_file_test ("link", G_FILE_TEST_IS_SYMLINK));
  fail_if (model_is (before));
}
GST_END_TEST

static Suite *
gwrnovelty_model_suite (void)
{
  TCase *tests;
  Suite *suite = rig_suite_new ("gwrnovelty-model", &tests);

  tcase_add_loop_test (tests, test_save_replaces_the_file_whole, 0, 3);
  tcase_add_test (tests, test_saves_while_learning);
  tcase_add_test (tests, test_failed_save_is_reported_and_retried);
  tcase_add_loop_test (
      tests, test_bad_model_is_refused_and_kept, 0, G_N_ELEMENTS (injuries));
  tcase_add_loop_test (
      tests, test_other_settings_are_refused, 0, G_N_ELEMENTS (misfits));
  tcase_add_loop_test (
      tests, test_bad_path_fails_at_the_start, 0, G_N_ELEMENTS (false_starts));
  tcase_add_loop_test (tests, test_inspecting_never_writes, 0, 2);
  tcase_add_test (tests, test_one_learner_by_any_name);
  tcase_add_loop_test (
      tests, test_stored_model_still_works, 0, G_N_ELEMENTS (stored));
  return suite;
}

GST_CHECK_MAIN (gwrnovelty_model)
