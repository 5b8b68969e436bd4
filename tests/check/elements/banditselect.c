/* SPDX-License-Identifier: LGPL-2.1-or-later */

#include "bandit/room.h"

#include <gst/check/check.h>
#include <math.h>

#define CHAIN ROOM_DESCRIBER " ! banditselect"
#define STRANGER 99

static Room *
seek (const gchar *pipeline, guint32 seed)
{
  Room *room = room_new (pipeline);

  room_seek (room, seed);
  return room;
}

static void
assert_verdict (const Room *room, GstNoveltyVerdict verdict, gint book)
{
  assert_equals_int (room->verdicts->len, 1);
  assert_equals_int (ROOM_VERDICT (room, 0)->verdict, verdict);

  const GstNoveltyArm *arm = &ROOM_VERDICT (room, 0)->arm;

  assert_equals_int (arm->id ? room_book_of (room, arm) : -1, book);
}

static gboolean
tell (Room *room, const gchar *signal, guint arm)
{
  gboolean known;

  g_signal_emit_by_name (room->bandit, signal, arm, &known);
  return known;
}

GST_START_TEST (test_finds_a_book_without_visiting_the_rest)
{
  g_autoptr (Room) room = seek (CHAIN, 3);

  room_drive (room);
  assert_verdict (room, GST_NOVELTY_VERDICT_FOUND, 2);
  for (gint i = 0; i < ROOM_BOOKS; i++)
    fail_unless (i == 2 || room->heights[i] < 2 * ROOM_FAR);

  room_seek (room, 1);
  room_drive (room);
  assert_verdict (room, GST_NOVELTY_VERDICT_FOUND, 0);
}
GST_END_TEST;

GST_START_TEST (test_absent_only_after_nearing_every_arm)
{
  g_autoptr (Room) room = seek (CHAIN, STRANGER);

  room_drive (room);
  assert_verdict (room, GST_NOVELTY_VERDICT_ABSENT, -1);
  for (gint i = 0; i < ROOM_BOOKS; i++)
    fail_unless (room->heights[i] > 2 * ROOM_FAR);
}
GST_END_TEST;

GST_START_TEST (test_staring_settles_nothing)
{
  g_autoptr (Room) room = seek (CHAIN " budget=60", 3);

  room_show (room, 5);

  gdouble belief = ROOM_ARM (room, 2)->belief;

  room_show (room, 54);
  fail_if (room->finished);
  assert_equals_float (ROOM_ARM (room, 2)->belief, belief);
  room_show (room, 3);
  assert_verdict (room, GST_NOVELTY_VERDICT_UNDECIDED, -1);
}
GST_END_TEST;

GST_START_TEST (test_an_unreachable_arm_is_not_absence)
{
  g_autoptr (Room) room = seek (CHAIN, STRANGER);

  room_show (room, 3);
  fail_if (tell (room, "unreachable", ROOM_BOOKS + 1));
  fail_unless (tell (room, "unreachable", 2));
  room_show (room, 1);
  room_drive (room);
  assert_verdict (room, GST_NOVELTY_VERDICT_UNDECIDED, -1);
  assert_equals_float (room->heights[1], ROOM_FAR);
}
GST_END_TEST;

GST_START_TEST (test_arriving_at_smudges_is_not_absence)
{
  g_autoptr (Room) room = seek (CHAIN, STRANGER);

  room_show (room, 3);
  for (guint arm = 1; arm <= ROOM_BOOKS; arm++)
    fail_unless (tell (room, "arrived", arm));
  room_show (room, 1);
  assert_verdict (room, GST_NOVELTY_VERDICT_UNDECIDED, -1);
}
GST_END_TEST;

GST_START_TEST (test_an_empty_scene_is_not_absence)
{
  g_autoptr (Room) room = seek (CHAIN, 1);

  memset (room->heights, 0, sizeof room->heights);
  room_show (room, 10);
  fail_if (room->finished);
  gst_harness_push_event (room->harness, gst_event_new_eos ());
  room_read_bus (room);
  assert_verdict (room, GST_NOVELTY_VERDICT_UNDECIDED, -1);
}
GST_END_TEST;

GST_START_TEST (test_nothing_is_absent_while_discovering)
{
  g_autoptr (Room) room = seek (CHAIN " discovering=true", STRANGER);

  for (gint i = 0; i < ROOM_BOOKS; i++)
    room->heights[i] = 100;
  room_show (room, 6);
  fail_if (room->finished);
  g_object_set (room->bandit, "discovering", FALSE, NULL);
  room_show (room, 1);
  assert_verdict (room, GST_NOVELTY_VERDICT_ABSENT, -1);
}
GST_END_TEST;

GST_START_TEST (test_the_cheap_arm_comes_first)
{
  g_autoptr (Room) room = seek (CHAIN, STRANGER);
  gboolean taken;

  room_show (room, 3);
  for (guint cheap = 1; cheap <= ROOM_BOOKS; cheap++) {
    for (guint arm = 1; arm <= ROOM_BOOKS; arm++)
      g_signal_emit_by_name (
          room->bandit, "set-cost", arm, arm == cheap ? 1.0 : 100.0, &taken);
    room_show (room, 1);
    assert_equals_int (room->chosen.id, cheap);
  }
  g_signal_emit_by_name (room->bandit, "set-cost", 1, (gdouble) NAN, &taken);
  fail_if (taken);
}
GST_END_TEST;

static void
pan_to (Room *room, gint pan)
{
  while (room->pan != pan) {
    room->pan += pan > room->pan ? 10 : -10;
    room_show (room, 1);
  }
}

GST_START_TEST (test_arms_keep_their_identity_out_of_view)
{
  g_autoptr (Room) room =
      seek (CHAIN " field-of-view=90 discovering=true", STRANGER);

  for (gint i = 0; i < ROOM_BOOKS; i++)
    room->heights[i] = 24;
  room_show (room, 3);
  fail_unless (
      fabs (ROOM_ARM (room, 3)->bearing - atan (0.75) * 180 / G_PI) < 0.3);
  pan_to (room, 250);
  fail_if (ROOM_ARM (room, 3)->visible);
  fail_unless (ROOM_ARM (room, 3)->bearing > 60);

  /* The two that are out of view change places, and come nearer. */
  Cover *third = room->covers[2];

  room->covers[2] = room->covers[3];
  room->covers[3] = third;
  room->heights[2] = room->heights[3] = 40;
  pan_to (room, 0);
  assert_equals_int (room->arms->len, ROOM_BOOKS);
  for (gint i = 0; i < ROOM_BOOKS; i++) {
    fail_unless (ROOM_ARM (room, i)->visible);
    assert_equals_int (
        room_book_of (room, ROOM_ARM (room, i)), i < 2 ? i : 5 - i);
  }
}
GST_END_TEST;

GST_START_TEST (test_salient_things_are_arms)
{
  g_autoptr (Room) room = seek ("saliencymap width=480 ! " CHAIN, 2);

  room->has_detector = FALSE;
  room_drive (room);
  assert_equals_int (room->arms->len, ROOM_BOOKS);
  assert_verdict (room, GST_NOVELTY_VERDICT_FOUND, 1);
}
GST_END_TEST;

GST_START_TEST (test_the_paper_visits_every_arm)
{
  g_autoptr (Room) room = seek (CHAIN " policy=explore-commit explore=2", 4);

  room_drive (room);
  assert_verdict (room, GST_NOVELTY_VERDICT_FOUND, 3);
  for (gint i = 0; i < ROOM_BOOKS; i++)
    fail_unless (room->heights[i] >= 0.4 * ROOM_HEIGHT);
}
GST_END_TEST;

GST_START_TEST (test_mistakes_are_named)
{
  static const gchar *cases[][2] = {
    { "saliencymap ! hsihistogram ! banditselect", "regions=candidates" },
    { CHAIN " query=/no/book.png", "\"/no/book.png\" cannot be read" },
    { CHAIN " query=a.png map=b", "not both" },
    { CHAIN " save-map=/dev/null/map", "Cannot write to the folder" },
    { CHAIN " map=/no/map", "/no/map" },
    { CHAIN " map=b policy=explore-commit", "cannot work on a map" },
  };

  for (guint i = 0; i < G_N_ELEMENTS (cases); i++) {
    g_autoptr (Room) room = room_new (cases[i][0]);

    room_show (room, 1);
    fail_unless (room->error && strstr (room->error, cases[i][1]), "%s: %s",
        cases[i][0], room->error);
  }
}
GST_END_TEST;

static Suite *
banditselect_suite (void)
{
  Suite *suite = suite_create ("banditselect");
  TCase *tc = tcase_create ("general");

  suite_add_tcase (suite, tc);
  tcase_add_test (tc, test_finds_a_book_without_visiting_the_rest);
  tcase_add_test (tc, test_absent_only_after_nearing_every_arm);
  tcase_add_test (tc, test_staring_settles_nothing);
  tcase_add_test (tc, test_an_unreachable_arm_is_not_absence);
  tcase_add_test (tc, test_arriving_at_smudges_is_not_absence);
  tcase_add_test (tc, test_an_empty_scene_is_not_absence);
  tcase_add_test (tc, test_nothing_is_absent_while_discovering);
  tcase_add_test (tc, test_the_cheap_arm_comes_first);
  tcase_add_test (tc, test_arms_keep_their_identity_out_of_view);
  tcase_add_test (tc, test_salient_things_are_arms);
  tcase_add_test (tc, test_the_paper_visits_every_arm);
  tcase_add_test (tc, test_mistakes_are_named);
  return suite;
}

GST_CHECK_MAIN (banditselect);
