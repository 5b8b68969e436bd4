/* SPDX-License-Identifier: LGPL-2.1-or-later */

#include "banditmessages.h"

static GstStructure *
describe_arm (const gchar *name, const GArray *arms, gint index)
{
  static const GstNoveltyArm none;
  const GstNoveltyArm *arm = index == NOVELTY_NO_ARM
      ? &none
      : &g_array_index (arms, GstNoveltyArm, index);

  return gst_structure_new (name, "arm", G_TYPE_UINT, arm->id, "x", G_TYPE_INT,
      arm->x, "y", G_TYPE_INT, arm->y, "w", G_TYPE_INT, arm->w, "h", G_TYPE_INT,
      arm->h, "belief", G_TYPE_DOUBLE, arm->belief, "bearing", G_TYPE_DOUBLE,
      arm->bearing, "visible", G_TYPE_BOOLEAN, arm->visible, "chosen",
      G_TYPE_BOOLEAN, arm->chosen, NULL);
}

GstStructure *
bandit_selection (const NoveltySearch *search, const GArray *arms)
{
  GstStructure *fields =
      describe_arm (GST_NOVELTY_MESSAGE_SELECT, arms, search->chosen);
  GValue list = G_VALUE_INIT;

  gst_value_array_init (&list, arms->len);
  for (guint i = 0; i < arms->len; i++) {
    GValue item = G_VALUE_INIT;

    g_value_take_boxed (g_value_init (&item, GST_TYPE_STRUCTURE),
        describe_arm ("arm", arms, (gint) i));
    gst_value_array_append_and_take_value (&list, &item);
  }
  gst_structure_take_value (fields, "arms", &list);
  gst_structure_set (
      fields, "finished", G_TYPE_BOOLEAN, search->finished, NULL);
  return fields;
}

static GstStructure *
new_verdict (const GArray *arms, gint index, GstNoveltyVerdict verdict,
    GstNoveltyChange change)
{
  GstStructure *fields =
      describe_arm (GST_NOVELTY_MESSAGE_VERDICT, arms, index);

  gst_structure_set (fields, "verdict", GST_TYPE_NOVELTY_VERDICT, verdict,
      "change", GST_TYPE_NOVELTY_CHANGE, change, NULL);
  return fields;
}

GstStructure *
bandit_verdict_on_query (const NoveltySearch *search, const GArray *arms,
    guint index, const gchar *path)
{
  static const GstNoveltyChange changes[] = {
    [GST_NOVELTY_VERDICT_UNDECIDED] = GST_NOVELTY_CHANGE_UNKNOWN,
    [GST_NOVELTY_VERDICT_FOUND] = GST_NOVELTY_CHANGE_UNCHANGED,
    [GST_NOVELTY_VERDICT_ABSENT] = GST_NOVELTY_CHANGE_DISAPPEARED,
  };
  const NoveltyQuery *query = novelty_search_query (search, index);
  GstStructure *fields = new_verdict (arms,
      query->verdict == GST_NOVELTY_VERDICT_FOUND ? query->best
                                                  : NOVELTY_NO_ARM,
      query->verdict,
      search->settings.is_map ? changes[query->verdict]
                              : GST_NOVELTY_CHANGE_UNKNOWN);
  g_autofree gchar *name = g_filename_display_name (path);

  gst_structure_set (fields, "query", G_TYPE_STRING, name, NULL);
  return fields;
}

GstStructure *
bandit_verdict_on_arm (
    const NoveltySearch *search, const GArray *arms, guint index)
{
  if (novelty_search_arm (search, index)->appeared)
    return new_verdict (arms, (gint) index, GST_NOVELTY_VERDICT_FOUND,
        GST_NOVELTY_CHANGE_APPEARED);
  return new_verdict (arms, (gint) index, GST_NOVELTY_VERDICT_UNDECIDED,
      GST_NOVELTY_CHANGE_UNKNOWN);
}
