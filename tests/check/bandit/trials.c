/* SPDX-License-Identifier: LGPL-2.1-or-later */

#include "trials.h"

#include <gst/check/check.h>

#define GOOD \
  "{\"query\": \"q.png\", \"arms\": [\"/a\", \"b\"], \"answer\": 1.0}"

GST_START_TEST (test_reads_what_editors_write)
{
  const gchar *text = "\xef\xbb\xbf" GOOD "\r\n\r\n  " GOOD;
  g_autoptr (GPtrArray) trials =
      trials_parse (text, strlen (text), "/in", NULL);

  assert_equals_int (trials->len, 2);

  const Trial *trial = trials->pdata[1];

  assert_equals_int (trial->line, 3);
  assert_equals_string (trial->query, "/in/q.png");
  assert_equals_string (trial->arms->pdata[0], "/a");
  assert_equals_string (trial->arms->pdata[1], "/in/b");
  assert_equals_int (trial->answer, 1);
}
GST_END_TEST;

GST_START_TEST (test_names_the_line_and_the_cause)
{
  static const gchar *cases[][2] = {
    { GOOD GOOD, "one JSON object" },
    { GOOD "," GOOD, "one JSON object" },
    { "[1]", "one JSON object" },
    { "{\"query\": \"\xe9\"}", "UTF-8" },
    { "{\"query\": null, \"arms\": [\"a\"]}", "\"query\"" },
    { "{\"query\": \"q\", \"arms\": []}", "\"arms\"" },
    { "{\"query\": \"q\", \"arms\": [1]}", "\"arms\"" },
    { "{\"query\": \"q\", \"arms\": [\"a\"], \"answer\": 1}", "\"answer\"" },
  };

  for (guint i = 0; i < G_N_ELEMENTS (cases); i++) {
    g_autofree gchar *text = g_strconcat (GOOD "\n", cases[i][0], NULL);
    g_autoptr (GError) error = NULL;

    fail_if (trials_parse (text, strlen (text), ".", &error), "%s", text);
    fail_unless (g_str_has_prefix (error->message, "line 2: ") &&
            strstr (error->message, cases[i][1]),
        "%s", error->message);
  }
}
GST_END_TEST;

GST_START_TEST (test_damaged_text_is_refused_or_usable)
{
  static const gchar bytes[] = "{}[]\",:\n\\ 0-n\xff";
  g_autoptr (GRand) rand = g_rand_new_with_seed (3);

  for (gint round = 0; round < 2000; round++) {
    gchar text[] = GOOD "\n" GOOD;
    g_autoptr (GError) error = NULL;

    for (gint i = 0; i <= round % 3; i++)
      text[g_rand_int_range (rand, 0, sizeof text - 1)] =
          bytes[g_rand_int_range (rand, 0, sizeof bytes)];

    g_autoptr (GPtrArray) trials =
        trials_parse (text, sizeof text - 1, ".", &error);

    fail_unless (trials ? !error : g_str_has_prefix (error->message, "line "));
    for (guint i = 0; trials && i < trials->len; i++) {
      const Trial *trial = trials->pdata[i];

      fail_unless (trial->query && trial->answer < (gint) trial->arms->len);
    }
  }
}
GST_END_TEST;

static Suite *
trials_suite (void)
{
  Suite *suite = suite_create ("trials");
  TCase *tc = tcase_create ("general");

  suite_add_tcase (suite, tc);
  tcase_add_test (tc, test_reads_what_editors_write);
  tcase_add_test (tc, test_names_the_line_and_the_cause);
  tcase_add_test (tc, test_damaged_text_is_refused_or_usable);
  return suite;
}

GST_CHECK_MAIN (trials);
