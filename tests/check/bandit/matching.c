/* SPDX-License-Identifier: LGPL-2.1-or-later */

/* Measures the fit on made-up covers, and holds the calibration to that. */

#include "bandit/evidence.h"
#include "bandit/look.h"
#include "room.h"

#include <gst/check/check.h>
#include <math.h>

#define COVERS 12
#define SIDE 96

static NoveltyLook
look_of (GstBuffer *described)
{
  return novelty_look_from_meta (gst_buffer_get_novelty_meta (described), 0);
}

static void
measure (gint pixels, gint least_right)
{
  g_autoptr (GPtrArray) targets =
      g_ptr_array_new_with_free_func ((GDestroyNotify) novelty_target_free);
  g_autoptr (GPtrArray) views =
      g_ptr_array_new_with_free_func ((GDestroyNotify) gst_buffer_unref);
  gdouble sum = 0, squares = 0, same = 0, detail = 0;
  gint right = 0;

  for (guint i = 0; i < COVERS; i++) {
    g_autoptr (Cover) cover = cover_new (100 * pixels + i);
    g_autoptr (GstBuffer) query = describe_cover (cover);
    NoveltyLook look = look_of (query);

    g_ptr_array_add (targets, novelty_target_new (&look));
    g_ptr_array_add (views,
        describe_rgb (cover_photograph (cover, pixels + 1000 * i, SIDE, pixels),
            SIDE, SIDE));
    detail += look_of (views->pdata[i]).candidate->detail / COVERS;
  }
  for (guint q = 0; q < COVERS; q++) {
    gdouble own = 0, rival = 0;

    for (guint v = 0; v < COVERS; v++) {
      NoveltyLook look = look_of (views->pdata[v]);
      gdouble fit = novelty_target_find (targets->pdata[q], &look);

      if (v == q) {
        own = fit;
        continue;
      }
      rival = fmax (rival, fit);
      sum += fit;
      squares += fit * fit;
    }
    right += own > rival;
    same += own / COVERS;
  }

  const NoveltyCue *cue = &novelty_picture_cue;
  gdouble mean = sum / (COVERS * (COVERS - 1));
  gdouble spread = sqrt (squares / (COVERS * (COVERS - 1)) - mean * mean);

  g_print ("%d pixels: detail %.1f, %d right, same %.3f, others %.3f +- %.3f\n",
      pixels, detail, right, same, mean, spread);
  fail_unless (right >= least_right);
  fail_unless (detail > pixels / 2.0 && detail < pixels * 1.5);
  fail_unless (fabs (mean - cue->mean) < cue->mean_spread);
  fail_unless (spread < cue->spread && spread > cue->spread / 2);
  fail_unless ((same - mean) / cue->spread >
      fmin (cue->gain * log2 (detail / NOVELTY_SMUDGE), cue->ceiling));
}

GST_START_TEST (test_far) { measure (10, COVERS * 3 / 4); }
GST_END_TEST;

GST_START_TEST (test_midway) { measure (20, COVERS - 1); }
GST_END_TEST;

GST_START_TEST (test_near) { measure (48, COVERS); }
GST_END_TEST;

GST_START_TEST (test_a_cover_seen_from_the_side_fits)
{
  g_autoptr (Cover) cover = cover_new (1);
  g_autoptr (GstBuffer) query = describe_cover (cover);
  NoveltyLook look = look_of (query);
  g_autoptr (NoveltyTarget) target = novelty_target_new (&look);
  guint8 *rgb = g_malloc ((gsize) 3 * 20 * SIDE);

  cover_paint (cover, rgb, 20, SIDE, 0, 0, 20, SIDE);

  g_autoptr (GstBuffer) narrow = describe_rgb (rgb, 20, SIDE);

  look = look_of (narrow);
  fail_unless (novelty_target_find (target, &look) > 0.8);
}
GST_END_TEST;

GST_START_TEST (test_a_blank_picture_has_no_detail_and_fits_nothing)
{
  g_autoptr (Cover) cover = cover_new (1);
  g_autoptr (GstBuffer) query = describe_cover (cover);
  g_autoptr (GstBuffer) black =
      describe_rgb (g_malloc0 ((gsize) 3 * SIDE * SIDE), SIDE, SIDE);
  NoveltyLook look = look_of (query), blank = look_of (black);
  g_autoptr (NoveltyTarget) target = novelty_target_new (&look);

  assert_equals_float (blank.candidate->detail, 0);
  assert_equals_float (novelty_target_find (target, &blank), 0);
  fail_if (novelty_look_check_query (&blank, "black", NULL));
}
GST_END_TEST;

static Suite *
matching_suite (void)
{
  Suite *suite = suite_create ("matching");
  TCase *tc = tcase_create ("general");

  suite_add_tcase (suite, tc);
  tcase_add_test (tc, test_far);
  tcase_add_test (tc, test_midway);
  tcase_add_test (tc, test_near);
  tcase_add_test (tc, test_a_cover_seen_from_the_side_fits);
  tcase_add_test (tc, test_a_blank_picture_has_no_detail_and_fits_nothing);
  return suite;
}

GST_CHECK_MAIN (matching);
