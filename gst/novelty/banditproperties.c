/* SPDX-License-Identifier: LGPL-2.1-or-later */

#include "banditproperties.h"

enum
{
  PROP_QUERY = 1,
  PROP_MAP,
  PROP_SAVE_MAP,
  PROP_POLICY,
  PROP_COMPARE,
  PROP_EXPLORE,
  PROP_CONFIDENCE,
  PROP_BUDGET,
  PROP_NEAR,
  /* Those above are the orders. */
  PROP_CANDIDATES,
  PROP_FIELD_OF_VIEW,
  PROP_DISCOVERING,
};

static const GEnumValue candidate_kinds[] = {
  { BANDIT_CANDIDATES_AUTO,
      "Salient things, until a detector marks a region of interest", "auto" },
  { BANDIT_CANDIDATES_ROI, "Regions of interest only", "roi" },
  { 0, NULL, NULL },
};

void
bandit_properties_install (GObjectClass *klass)
{
  const GParamFlags flags = G_PARAM_READWRITE | G_PARAM_CONSTRUCT |
      G_PARAM_STATIC_STRINGS | GST_PARAM_MUTABLE_PLAYING;
  GType candidates_type =
      g_enum_register_static ("GstBanditCandidates", candidate_kinds);

  gst_type_mark_as_plugin_api (candidates_type, 0);
  gst_type_mark_as_plugin_api (novelty_policy_get_type (), 0);
  gst_type_mark_as_plugin_api (novelty_compare_get_type (), 0);
  g_object_class_install_property (klass, PROP_QUERY,
      g_param_spec_string (
          "query", "Query", "The picture of the object to find", NULL, flags));
  g_object_class_install_property (klass, PROP_MAP,
      g_param_spec_string ("map", "Map",
          "A folder with a picture of each object that should be there, to "
          "check instead of a query",
          NULL, flags));
  g_object_class_install_property (klass, PROP_SAVE_MAP,
      g_param_spec_string ("save-map", "Save map",
          "A folder to which to add a picture of each object that is there, "
          "once the search ends; no file in it is changed",
          NULL, flags));
  g_object_class_install_property (klass, PROP_POLICY,
      g_param_spec_enum ("policy", "Policy",
          "How to choose the next arm, and when to stop",
          novelty_policy_get_type (), NOVELTY_POLICY_BAYES, flags));
  g_object_class_install_property (klass, PROP_COMPARE,
      g_param_spec_enum ("compare", "Compare",
          "What to compare between a view and a query",
          novelty_compare_get_type (), NOVELTY_COMPARE_AUTO, flags));
  g_object_class_install_property (klass, PROP_EXPLORE,
      g_param_spec_uint ("explore", "Explore",
          "Frames of each arm before explore-commit commits: the paper's N'", 1,
          G_MAXUINT, NOVELTY_DEFAULT_EXPLORE, flags));
  g_object_class_install_property (klass, PROP_CONFIDENCE,
      g_param_spec_double ("confidence", "Confidence",
          "How sure the default policy must be to find the query at an arm, or "
          "to rule an arm out",
          0.6, 0.9999, NOVELTY_DEFAULT_CONFIDENCE, flags));
  g_object_class_install_property (klass, PROP_BUDGET,
      g_param_spec_uint ("budget", "Budget",
          "Frames after which the search ends undecided (0 = no limit)", 0,
          G_MAXUINT, 0, flags));
  g_object_class_install_property (klass, PROP_NEAR,
      g_param_spec_double ("near", "Near",
          "The share of the frame's width or height at which an arm is as near "
          "as it can be",
          0.01, 1, 0.4, flags));
  g_object_class_install_property (klass, PROP_CANDIDATES,
      g_param_spec_enum ("candidates", "Candidates",
          "Which candidates become arms", candidates_type,
          BANDIT_CANDIDATES_AUTO, flags));
  g_object_class_install_property (klass, PROP_FIELD_OF_VIEW,
      g_param_spec_double ("field-of-view", "Field of view",
          "The camera's horizontal angle of view in degrees, for the bearings",
          1, 179, 60, flags));
  g_object_class_install_property (klass, PROP_DISCOVERING,
      g_param_spec_boolean ("discovering", "Discovering",
          "More arms may yet come into view, as while the robot first looks "
          "round, so nothing is absent",
          FALSE, flags));
}

static void
set_path (gchar **path, const GValue *value)
{
  g_free (*path);
  *path = g_value_dup_string (value);
}

gboolean
bandit_properties_set (BanditProperties *self, guint id, const GValue *value)
{
  switch (id) {
    case PROP_QUERY:
      set_path (&self->orders.query, value);
      break;
    case PROP_MAP:
      set_path (&self->orders.map, value);
      break;
    case PROP_SAVE_MAP:
      set_path (&self->orders.save_map, value);
      break;
    case PROP_POLICY:
      self->orders.search.policy = g_value_get_enum (value);
      break;
    case PROP_COMPARE:
      self->orders.search.compare = g_value_get_enum (value);
      break;
    case PROP_EXPLORE:
      self->orders.search.explore = g_value_get_uint (value);
      break;
    case PROP_CONFIDENCE:
      self->orders.search.confidence = g_value_get_double (value);
      break;
    case PROP_BUDGET:
      self->orders.budget = g_value_get_uint (value);
      break;
    case PROP_NEAR:
      self->orders.near = g_value_get_double (value);
      break;
    case PROP_CANDIDATES:
      self->candidates = g_value_get_enum (value);
      break;
    case PROP_FIELD_OF_VIEW:
      self->field_of_view = g_value_get_double (value);
      break;
    case PROP_DISCOVERING:
      self->discovering = g_value_get_boolean (value);
      break;
    default:
      return FALSE;
  }
  self->has_new_orders |= id < PROP_CANDIDATES;
  return TRUE;
}

gboolean
bandit_properties_get (const BanditProperties *self, guint id, GValue *value)
{
  switch (id) {
    case PROP_QUERY:
      g_value_set_string (value, self->orders.query);
      break;
    case PROP_MAP:
      g_value_set_string (value, self->orders.map);
      break;
    case PROP_SAVE_MAP:
      g_value_set_string (value, self->orders.save_map);
      break;
    case PROP_POLICY:
      g_value_set_enum (value, self->orders.search.policy);
      break;
    case PROP_COMPARE:
      g_value_set_enum (value, self->orders.search.compare);
      break;
    case PROP_EXPLORE:
      g_value_set_uint (value, self->orders.search.explore);
      break;
    case PROP_CONFIDENCE:
      g_value_set_double (value, self->orders.search.confidence);
      break;
    case PROP_BUDGET:
      g_value_set_uint (value, self->orders.budget);
      break;
    case PROP_NEAR:
      g_value_set_double (value, self->orders.near);
      break;
    case PROP_CANDIDATES:
      g_value_set_enum (value, self->candidates);
      break;
    case PROP_FIELD_OF_VIEW:
      g_value_set_double (value, self->field_of_view);
      break;
    case PROP_DISCOVERING:
      g_value_set_boolean (value, self->discovering);
      break;
    default:
      return FALSE;
  }
  return TRUE;
}
