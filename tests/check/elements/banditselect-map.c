/* SPDX-License-Identifier: LGPL-2.1-or-later */

#include "bandit/room.h"
#include "files/folder.h"

#include <gst/check/check.h>

#define CHAIN ROOM_DESCRIBER " ! banditselect"

static guint
count_changes (const Room *room, GstNoveltyChange change, Verdict *last)
{
  guint count = 0;

  for (guint i = 0; i < room->verdicts->len; i++)
    if (ROOM_VERDICT (room, i)->change == change) {
      *last = *ROOM_VERDICT (room, i);
      count++;
    }
  return count;
}

static gchar *
list_names (const gchar *folder)
{
  g_autoptr (GPtrArray) paths = novelty_folder_list (folder, NULL);
  GString *names = g_string_new (NULL);

  for (guint i = 0; paths && i < paths->len; i++)
    g_string_append (names, strrchr (paths->pdata[i], '/'));
  return g_string_free (names, FALSE);
}

/* The map lacks the last book, and has cover 10 instead. */
static Room *
new_changed_room (void)
{
  static const guint32 seeds[] = { 1, 2, 3, 10 };
  Room *room = room_new (CHAIN);

  for (guint i = 0; i < G_N_ELEMENTS (seeds); i++)
    g_free (room_write_cover (room->folder, seeds[i]));
  g_object_set (room->bandit, "map", room->folder, NULL);
  return room;
}

GST_START_TEST (test_tells_what_changed_and_writes_the_new_map)
{
  g_autoptr (Room) room = new_changed_room ();
  g_autofree gchar *updated = g_build_filename (room->folder, "new", NULL);
  Verdict verdict = { 0 };

  g_object_set (room->bandit, "save-map", updated, NULL);
  room_drive (room);
  assert_equals_int (room->verdicts->len, 5);
  assert_equals_int (
      count_changes (room, GST_NOVELTY_CHANGE_UNCHANGED, &verdict), 3);
  assert_equals_int (room_book_of (room, &verdict.arm), verdict.query[0] - '1');
  assert_equals_int (
      count_changes (room, GST_NOVELTY_CHANGE_DISAPPEARED, &verdict), 1);
  assert_equals_string (verdict.query, "10.png");
  assert_equals_int (
      count_changes (room, GST_NOVELTY_CHANGE_APPEARED, &verdict), 1);
  assert_equals_int (room_book_of (room, &verdict.arm), 3);

  g_autofree gchar *before = list_names (room->folder),
                   *after = list_names (updated);

  assert_equals_string (before, "/1.png/2.png/3.png/10.png");
  assert_equals_string (after, "/1.png/2.png/3.png/object-4.png");
}
GST_END_TEST;

GST_START_TEST (test_an_unreachable_arm_leaves_the_map_as_it_was)
{
  g_autoptr (Room) room = new_changed_room ();
  g_autofree gchar *updated = g_build_filename (room->folder, "new", NULL);
  Verdict verdict = { 0 };
  gboolean known;

  g_object_set (room->bandit, "save-map", updated, NULL);
  room_show (room, 3);
  g_signal_emit_by_name (room->bandit, "unreachable", 4, &known);
  room_show (room, 1);
  room_drive (room);
  assert_equals_int (
      count_changes (room, GST_NOVELTY_CHANGE_UNCHANGED, &verdict), 3);
  assert_equals_int (
      count_changes (room, GST_NOVELTY_CHANGE_UNKNOWN, &verdict), 2);

  g_autofree gchar *after = list_names (updated);

  assert_equals_string (after, "/1.png/2.png/3.png/10.png");
}
GST_END_TEST;

GST_START_TEST (test_a_survey_makes_a_map_that_checks_out)
{
  g_autoptr (Room) survey = room_new (CHAIN);
  g_autoptr (Room) check = room_new (CHAIN);
  Verdict verdict = { 0 };

  g_object_set (survey->bandit, "save-map", survey->folder, NULL);
  room_drive (survey);
  g_object_set (check->bandit, "map", survey->folder, NULL);
  room_drive (check);
  assert_equals_int (check->verdicts->len, ROOM_BOOKS);
  assert_equals_int (
      count_changes (check, GST_NOVELTY_CHANGE_UNCHANGED, &verdict),
      ROOM_BOOKS);
}
GST_END_TEST;

GST_START_TEST (test_a_stopped_survey_keeps_what_it_saw)
{
  g_autoptr (Room) room = room_new (CHAIN);

  g_object_set (room->bandit, "save-map", room->folder, NULL);
  room_show (room, 4);

  guint first = room->chosen.id;

  for (gint step = 0; step < 50 && room->chosen.id == first; step++)
    room_step (room);
  fail_if (room->finished);
  gst_element_set_state (room->bandit, GST_STATE_READY);

  g_autofree gchar *names = list_names (room->folder);

  fail_unless (g_str_has_prefix (names, "/object-"));
}
GST_END_TEST;

GST_START_TEST (test_no_file_is_overwritten_or_doubled)
{
  g_autoptr (Room) room = room_new (CHAIN);
  g_autoptr (GBytes) theirs = g_bytes_new ("theirs", 6);
  g_autoptr (GBytes) ours = g_bytes_new ("ours", 4);
  g_autofree gchar *path = g_build_filename (room->folder, "a.png", NULL),
                   *text = NULL;

  fail_unless (novelty_folder_add (room->folder, "a.png", theirs, NULL));
  fail_unless (novelty_folder_add (room->folder, "a.png", ours, NULL));
  fail_unless (novelty_folder_add (room->folder, "a.png", ours, NULL));
  fail_if (novelty_folder_add (path, "b.png", ours, NULL));

  g_autoptr (GPtrArray) paths = novelty_folder_list (room->folder, NULL);

  assert_equals_int (paths->len, 2);
  fail_unless (g_file_get_contents (path, &text, NULL, NULL));
  assert_equals_string (text, "theirs");
}
GST_END_TEST;

static Suite *
banditselect_map_suite (void)
{
  Suite *suite = suite_create ("banditselect_map");
  TCase *tc = tcase_create ("general");

  suite_add_tcase (suite, tc);
  tcase_add_test (tc, test_tells_what_changed_and_writes_the_new_map);
  tcase_add_test (tc, test_an_unreachable_arm_leaves_the_map_as_it_was);
  tcase_add_test (tc, test_a_survey_makes_a_map_that_checks_out);
  tcase_add_test (tc, test_no_file_is_overwritten_or_doubled);
  tcase_add_test (tc, test_a_stopped_survey_keeps_what_it_saw);
  return suite;
}

GST_CHECK_MAIN (banditselect_map);
