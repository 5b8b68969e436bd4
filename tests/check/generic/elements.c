/* SPDX-License-Identifier: LGPL-2.1-or-later */

/* What must hold for every element of the project, present and future. */

#include <gst/check/check.h>

static gboolean
is_ours (GstPluginFeature *feature, gpointer unused)
{
  g_autoptr (GstPlugin) plugin = gst_plugin_feature_get_plugin (feature);

  return GST_IS_ELEMENT_FACTORY (feature) && plugin &&
      g_str_equal (gst_plugin_get_source (plugin), PACKAGE);
}

static void
for_each_element (void (*check) (GstElement *))
{
  GList *factories =
      gst_registry_feature_filter (gst_registry_get (), is_ours, FALSE, NULL);

  fail_unless (factories, "none of our elements was found");
  for (GList *l = factories; l; l = l->next) {
    g_autoptr (GstElement) element =
        gst_element_factory_create (l->data, GST_OBJECT_NAME (l->data));

    check (gst_object_ref_sink (element));
    ASSERT_OBJECT_REFCOUNT (element, "element", 1);
  }
  gst_plugin_feature_list_free (factories);
}

static void
check_state_changes (GstElement *element)
{
  static const GstState walk[] = { GST_STATE_READY, GST_STATE_NULL,
    GST_STATE_PAUSED, GST_STATE_READY, GST_STATE_PLAYING, GST_STATE_PAUSED,
    GST_STATE_PLAYING, GST_STATE_READY, GST_STATE_PLAYING, GST_STATE_NULL,
    GST_STATE_PLAYING, GST_STATE_NULL };

  if (g_object_class_find_property (G_OBJECT_GET_CLASS (element), "location"))
    g_object_set (element, "location", "/dev/null", NULL);
  if (g_object_class_find_property (G_OBJECT_GET_CLASS (element), "network") &&
      !g_file_test (g_get_user_cache_dir (), G_FILE_TEST_EXISTS)) {
    g_print ("Skipping cnnembed: its test networks need python3-onnx\n");
    return;
  }
  for (guint i = 0; i < G_N_ELEMENTS (walk); i++)
    fail_unless (
        gst_element_set_state (element, walk[i]) == GST_STATE_CHANGE_SUCCESS,
        "%s, step %u", GST_ELEMENT_NAME (element), i);
}

GST_START_TEST (test_state_changes) { for_each_element (check_state_changes); }
GST_END_TEST;

static void
check_property (GstElement *element, GParamSpec *spec)
{
  const gchar *blurb = g_param_spec_get_blurb (spec);
  g_auto (GValue) value = G_VALUE_INIT;

  fail_unless (blurb && strlen (blurb) > strlen (g_param_spec_get_nick (spec)),
      "%s: %s is not described", GST_ELEMENT_NAME (element), spec->name);

  g_object_get_property (G_OBJECT (element), spec->name, &value);
  if (!(spec->flags & G_PARAM_WRITABLE))
    return;

  fail_unless (g_param_value_defaults (spec, &value),
      "%s: %s does not start at its default", GST_ELEMENT_NAME (element),
      spec->name);
  g_object_set_property (G_OBJECT (element), spec->name, &value);
}

static void
check_properties (GstElement *element)
{
  guint count;
  g_autofree GParamSpec **specs =
      g_object_class_list_properties (G_OBJECT_GET_CLASS (element), &count);

  for (guint i = 0; i < count; i++)
    if (specs[i]->owner_type == G_OBJECT_TYPE (element))
      check_property (element, specs[i]);
}

GST_START_TEST (test_properties_are_described_and_start_at_their_defaults)
{
  for_each_element (check_properties);
}
GST_END_TEST;

static Suite *
elements_suite (void)
{
  Suite *suite = suite_create ("elements");
  TCase *tc = tcase_create ("general");

  suite_add_tcase (suite, tc);
  tcase_add_test (tc, test_state_changes);
  tcase_add_test (
      tc, test_properties_are_described_and_start_at_their_defaults);
  return suite;
}

GST_CHECK_MAIN (elements);
