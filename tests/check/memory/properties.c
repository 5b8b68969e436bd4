/* SPDX-License-Identifier: LGPL-2.1-or-later */

/* What must hold of the detector's parts, on seeded random input. */

#include "memory/blobs.h"
#include "memory/field.h"
#include "memory/tracker.h"

#include <gst/check/check.h>
#include <math.h>

#define FRAMES 600
#define MOST_CANDIDATES 5

GST_START_TEST (test_quantile_has_its_rank)
{
  g_autoptr (GRand) rand = g_rand_new_with_seed (1);

  for (gint count = 1; count < 300; count++) {
    g_autofree gfloat *values = g_new (gfloat, count);
    gfloat share = count % 9 / 8.0f, sum = 0;
    gint below = 0, equal = 0, rank = (gint) (share * (count - 1));

    /* From all alike to all different. */
    for (gint i = 0; i < count; i++)
      sum += values[i] = g_rand_int_range (rand, 0, 1 << count % 13);

    gfloat quantile = novelty_quantile (values, count, share);

    for (gint i = 0; i < count; i++) {
      below += values[i] < quantile;
      equal += values[i] == quantile;
      sum -= values[i];
    }
    fail_unless (below <= rank && rank < below + equal && sum == 0);
  }
}
GST_END_TEST

GST_START_TEST (test_score_keeps_its_order)
{
  assert_equals_float (novelty_score (0), 0.5);
  for (gint i = -2000; i < 2000; i++)
    fail_unless (novelty_score (i / 100.0) < novelty_score ((i + 1) / 100.0));
  fail_unless (novelty_score (-1e30) >= 0 && novelty_score (1e30) <= 1);
}
GST_END_TEST

static NoveltyCandidate
random_candidate (GRand *rand)
{
  gfloat x = g_rand_double (rand) * 0.8, y = g_rand_double (rand) * 0.8;
  gfloat side = g_rand_double_range (rand, 0.01, 0.2);

  return (NoveltyCandidate){ { x, y, x + side, y + side },
    .evidence = g_rand_double_range (rand, -1, 1) };
}

/* Keeps @open as the set of ids that have begun and not ended. */
static void
take_events (GArray *events, GHashTable *open, guint *last_id)
{
  for (guint i = 0; i < events->len; i++) {
    const NoveltyEvent *event = &g_array_index (events, NoveltyEvent, i);

    if (event->begins) {
      fail_unless (event->id > *last_id);
      *last_id = event->id;
      g_hash_table_add (open, GUINT_TO_POINTER (event->id));
    } else {
      fail_unless (g_hash_table_remove (open, GUINT_TO_POINTER (event->id)));
      fail_unless (event->seen_for >= 0 && event->evidence > 0);
    }
  }
  g_array_set_size (events, 0);
}

GST_START_TEST (test_each_begin_has_one_end)
{
  g_autoptr (GRand) rand = g_rand_new_with_seed (__i__);
  g_autoptr (GArray) seen =
      g_array_new (FALSE, FALSE, sizeof (NoveltyCandidate));
  g_autoptr (GArray) events = g_array_new (FALSE, FALSE, sizeof (NoveltyEvent));
  g_autoptr (GHashTable) open = g_hash_table_new (NULL, NULL);
  NoveltyCandidate things[MOST_CANDIDATES];
  NoveltyTracker tracker;
  guint last_id = 0;

  novelty_tracker_init (&tracker);
  for (gint frame = 0; frame < FRAMES; frame++) {
    g_array_set_size (seen, 0);
    for (gint i = 0; i < MOST_CANDIDATES; i++) {
      if (frame == 0 || g_rand_double (rand) < 0.1)
        things[i] = random_candidate (rand);
      if (g_rand_double (rand) < 0.8)
        g_array_append_val (seen, things[i]);
    }
    novelty_candidates_sort (seen);
    novelty_tracker_update (&tracker, seen, frame % 7 == 0,
        exp (g_rand_double_range (rand, -5, 1)), events);
    take_events (events, open, &last_id);

    const NoveltyCandidate *all = (NoveltyCandidate *) seen->data;

    for (guint i = 0; i < seen->len; i++) {
      fail_unless (!all[i].id ||
          g_hash_table_contains (open, GUINT_TO_POINTER (all[i].id)));
      for (guint j = 0; j < i; j++)
        fail_unless (all[j].evidence >= all[i].evidence &&
            (!all[i].id || all[i].id != all[j].id));
    }
  }
  novelty_tracker_end_all (&tracker, events);
  take_events (events, open, &last_id);
  fail_unless (last_id > 10 && g_hash_table_size (open) == 0);
  novelty_tracker_clear (&tracker);
}
GST_END_TEST

/* Something shows at one spot twice, a second apart. */
GST_START_TEST (test_id_is_kept_only_by_a_still_camera)
{
  gboolean camera_moves = __i__;
  g_autoptr (GArray) seen =
      g_array_new (FALSE, FALSE, sizeof (NoveltyCandidate));
  g_autoptr (GArray) events = g_array_new (FALSE, FALSE, sizeof (NoveltyEvent));
  const NoveltyCandidate thing = { .box = { 0.4f, 0.4f, 0.6f, 0.6f },
    .evidence = 1 };
  NoveltyTracker tracker;

  novelty_tracker_init (&tracker);
  for (gint frame = 0; frame < 30; frame++) {
    g_array_set_size (seen, 0);
    if (frame / 10 != 1)
      g_array_append_val (seen, thing);
    novelty_tracker_update (&tracker, seen, camera_moves, 0.1, events);
  }
  assert_equals_int (
      g_array_index (seen, NoveltyCandidate, 0).id, camera_moves ? 2 : 1);
  novelty_tracker_clear (&tracker);
}
GST_END_TEST

/* One block of cells stands out from faint noise, on a grid of any size. */
GST_START_TEST (test_block_is_one_blob)
{
  g_autoptr (GRand) rand = g_rand_new_with_seed (1);

  for (gint trial = 0; trial < 300; trial++) {
    gint columns = 1 + trial % 23, rows = 1 + trial % 17;
    gint left = g_rand_int_range (rand, 0, columns),
         top = g_rand_int_range (rand, 0, rows);
    gint right = g_rand_int_range (rand, left, columns),
         bottom = g_rand_int_range (rand, top, rows);
    g_autofree gfloat *evidence = g_new (gfloat, columns * rows);
    g_autofree gfloat *excess = g_new (gfloat, columns * rows);
    g_autoptr (GArray) blobs =
        g_array_new (FALSE, FALSE, sizeof (NoveltyCandidate));

    for (gint i = 0; i < columns * rows; i++) {
      gboolean inside = i % columns >= left && i % columns <= right &&
          i / columns >= top && i / columns <= bottom;

      evidence[i] = inside + g_rand_double_range (rand, -0.6, -0.1);
      excess[i] = 4 * inside + g_rand_double_range (rand, 0.9, 1.1);
    }
    novelty_find_blobs (blobs, evidence, excess, columns, rows);

    const NoveltyCandidate *all = (NoveltyCandidate *) blobs->data;

    fail_unless (blobs->len > 0);
    fail_unless (fabsf (all->box.left * columns - left) < 0.6 &&
        fabsf (all->box.right * columns - (right + 1)) < 0.6 &&
        fabsf (all->box.top * rows - top) < 0.6 &&
        fabsf (all->box.bottom * rows - (bottom + 1)) < 0.6);
    for (guint i = 0; i < blobs->len; i++) {
      const NoveltyBox *box = &all[i].box;

      fail_unless ((all[i].evidence > 0) == (i == 0));
      fail_unless (0 <= box->left && box->left < box->right &&
          box->right <= 1 && 0 <= box->top && box->top < box->bottom &&
          box->bottom <= 1);
    }
  }
}
GST_END_TEST

static Suite *
properties_suite (void)
{
  Suite *suite = suite_create ("properties");
  TCase *tests = tcase_create ("general");

  suite_add_tcase (suite, tests);
  tcase_add_test (tests, test_quantile_has_its_rank);
  tcase_add_test (tests, test_score_keeps_its_order);
  tcase_add_loop_test (tests, test_each_begin_has_one_end, 0, 5);
  tcase_add_test (tests, test_block_is_one_blob);
  tcase_add_loop_test (tests, test_id_is_kept_only_by_a_still_camera, 0, 2);
  return suite;
}

GST_CHECK_MAIN (properties)
