/* SPDX-License-Identifier: LGPL-2.1-or-later */

#include "gwrproperties.h"

#define MEGABYTE 1000000
#define DEFAULT_MAX_MEMORY 256
#define DEFAULT_MAX_EDGE_AGE 50
#define LIVE \
  (G_PARAM_READWRITE | G_PARAM_STATIC_STRINGS | GST_PARAM_MUTABLE_PLAYING)

enum
{
  PROP_MODE = 1,
  PROP_MODEL,
  PROP_CAMERA,
  PROP_MAX_MEMORY,
  PROP_IGNORE,
  PROP_IGNORE_MASK,
  PROP_NOVELTY_MAP,
  PROP_STATE,
  PROP_FAMILIARITY,
  PROP_MAX_EDGE_AGE,
  PROP_FIRST_NUMBER,
};

#define SETTING(field) offsetof (GwrProperties, settings.field)

static const struct
{
  const gchar *name, *nick, *blurb;
  gdouble min, max, initial;
  gsize offset;
} numbers[] = {
  { "sensitivity", "Sensitivity",
      "Higher finds fainter things and raises more false events; 0.5 is the "
      "threshold that learning has set",
      0, 1, 0.5, SETTING (memory.sensitivity) },
  { "adapt-time", "Adapt time",
      "Seconds that a thing must stay before mode=adapt takes it as normal", 0,
      1e8, 600, SETTING (adapt_time) },
  { "save-interval", "Save interval",
      "Seconds of video between saves while the model changes", 0, 1e8, 60,
      SETTING (save_interval) },
  { "activation-threshold", "Activation threshold",
      "For regions=salient: a node grows if the winner's activation is below "
      "this (a_T)",
      0.001, 1, 0.9, SETTING (memory.gwr.activation_threshold) },
  { "habituation-threshold", "Habituation threshold",
      "For regions=salient: a node grows only if the winner's habituation is "
      "below this (h_T)",
      0, 1, 0.5, SETTING (memory.gwr.habituation_threshold) },
  { "learning-rate", "Learning rate",
      "For regions=salient: how far the winner moves towards an input "
      "(epsilon)",
      0, 1, 0.1, SETTING (memory.gwr.learning_rate) },
  { "neighbour-rate", "Neighbour rate",
      "For regions=salient: how fast neighbours learn and habituate, as a "
      "share of the winner's rate (eta)",
      0, 1, 0.1, SETTING (memory.gwr.neighbour_rate) },
  { "tau", "Tau",
      "For regions=salient: the time constant of habituation, in wins", 0.01,
      1e6, 3.33, SETTING (memory.gwr.tau) },
  { "alpha", "Alpha", "For regions=salient: the recovery rate of habituation",
      0.01, 1e6, 1.05, SETTING (memory.gwr.alpha) },
  { "initial-habituation", "Initial habituation",
      "For regions=salient: the habituation of a new node (h_0)", 0, 1, 1,
      SETTING (memory.gwr.initial_habituation) },
  { "stimulus", "Stimulus",
      "For regions=salient: the strength of the stimulus that habituates a "
      "node (S)",
      0, 1e6, 1, SETTING (memory.gwr.stimulus) },
};

static GType
register_enum (const gchar *name, const GEnumValue *values)
{
  GType type = g_enum_register_static (name, values);

  gst_type_mark_as_plugin_api (type, 0);
  return type;
}

void
gwr_properties_install (GObjectClass *object_class)
{
  static const GEnumValue modes[] = {
    { NOVELTY_MODE_AUTO,
        "Inspect with a model file; without one, learn until the scene is "
        "familiar first",
        "auto" },
    { NOVELTY_MODE_LEARN,
        "Learn until stopped, creating the model or adding to it", "learn" },
    { NOVELTY_MODE_INSPECT, "Inspect, and never write the model", "inspect" },
    { NOVELTY_MODE_ADAPT,
        "Inspect, and learn what has been reported and stays for adapt-time",
        "adapt" },
    { 0, NULL, NULL },
  };
  static const GEnumValue cameras[] = {
    { NOVELTY_CAMERA_FIXED, "A still scene is familiar after some seconds",
        "fixed" },
    { NOVELTY_CAMERA_MOVING,
        "The scene is familiar on coming round to known places", "moving" },
    { 0, NULL, NULL },
  };
  const GParamFlags read_only = G_PARAM_READABLE | G_PARAM_STATIC_STRINGS;
  GParamSpec *specs[PROP_FIRST_NUMBER + G_N_ELEMENTS (numbers)] = {
    [PROP_MODE] = g_param_spec_enum ("mode", "Mode",
        "Whether to learn or to inspect",
        register_enum ("GstGwrNoveltyMode", modes), NOVELTY_MODE_AUTO, LIVE),
    [PROP_MODEL] = g_param_spec_string ("model", "Model",
        "Path of the model file; without one the model lives in memory", NULL,
        G_PARAM_READWRITE | G_PARAM_STATIC_STRINGS | GST_PARAM_MUTABLE_READY),
    [PROP_CAMERA] = g_param_spec_enum ("camera", "Camera",
        "Decides when a scene counts as familiar, and nothing else",
        register_enum ("GstGwrNoveltyCamera", cameras), NOVELTY_CAMERA_FIXED,
        LIVE),
    [PROP_MAX_MEMORY] = g_param_spec_uint ("max-memory", "Maximum memory",
        "Megabytes that learning may fill; a full model thins out its most "
        "similar places",
        1, 4000, DEFAULT_MAX_MEMORY, LIVE),
    [PROP_IGNORE] = gst_param_spec_array ("ignore", "Ignore",
        "Rectangles to ignore, as x, y, width and height in fractions of the "
        "frame: \"<<0.0,0.0,0.5,0.1>>\"",
        gst_param_spec_array ("rectangle", "Rectangle",
            "x, y, width and height",
            g_param_spec_double ("fraction", "Fraction",
                "Of the frame's width or height", -G_MAXDOUBLE, G_MAXDOUBLE, 0,
                G_PARAM_READWRITE | G_PARAM_STATIC_STRINGS),
            G_PARAM_READWRITE | G_PARAM_STATIC_STRINGS),
        LIVE),
    [PROP_IGNORE_MASK] = g_param_spec_string ("ignore-mask", "Ignore mask",
        "Path of a picture, stretched over the frame, whose white parts are "
        "ignored",
        NULL, LIVE),
    [PROP_NOVELTY_MAP] = g_param_spec_boolean ("novelty-map", "Novelty map",
        "Add the novelty heat map to the meta even if no element asks for it",
        FALSE, LIVE),
    [PROP_STATE] = g_param_spec_enum ("state", "State",
        "What the detector did with the last frame", GST_TYPE_NOVELTY_STATE,
        GST_NOVELTY_STATE_UNSCORED, read_only),
    [PROP_FAMILIARITY] = g_param_spec_double ("familiarity", "Familiarity",
        "How much of the recent footage was known already; learning may stop "
        "at 0.9",
        0, 1, 0, read_only),
    [PROP_MAX_EDGE_AGE] = g_param_spec_uint ("max-edge-age", "Maximum edge age",
        "For regions=salient: wins of a node after which an edge that it has "
        "not used is dropped",
        1, G_MAXINT, DEFAULT_MAX_EDGE_AGE, LIVE),
  };

  for (guint i = 0; i < G_N_ELEMENTS (numbers); i++)
    specs[PROP_FIRST_NUMBER + i] =
        g_param_spec_double (numbers[i].name, numbers[i].nick, numbers[i].blurb,
            numbers[i].min, numbers[i].max, numbers[i].initial, LIVE);
  g_object_class_install_properties (object_class, G_N_ELEMENTS (specs), specs);
}

void
gwr_properties_init (GwrProperties *properties)
{
  *properties = (GwrProperties){
    .settings.memory.max_bytes = (gsize) DEFAULT_MAX_MEMORY * MEGABYTE,
    .settings.memory.gwr.max_edge_age = DEFAULT_MAX_EDGE_AGE,
  };
  g_value_init (&properties->ignore, GST_TYPE_ARRAY);
  for (guint i = 0; i < G_N_ELEMENTS (numbers); i++)
    G_STRUCT_MEMBER (gdouble, properties, numbers[i].offset) =
        numbers[i].initial;
}

void
gwr_properties_clear (GwrProperties *properties)
{
  g_free (properties->model);
  g_free (properties->ignore_mask);
  g_value_unset (&properties->ignore);
}

gboolean
gwr_property_is_ignore (guint id)
{
  return id == PROP_IGNORE || id == PROP_IGNORE_MASK;
}

gboolean
gwr_properties_set (GwrProperties *properties, guint id, const GValue *value)
{
  NoveltySettings *settings = &properties->settings;

  switch (id) {
    case PROP_MODE:
      settings->mode = g_value_get_enum (value);
      break;
    case PROP_MODEL:
      g_free (properties->model);
      properties->model = g_value_dup_string (value);
      break;
    case PROP_CAMERA:
      settings->camera = g_value_get_enum (value);
      break;
    case PROP_MAX_MEMORY:
      settings->memory.max_bytes = (gsize) g_value_get_uint (value) * MEGABYTE;
      break;
    case PROP_IGNORE:
      g_value_copy (value, &properties->ignore);
      break;
    case PROP_IGNORE_MASK:
      g_free (properties->ignore_mask);
      properties->ignore_mask = g_value_dup_string (value);
      break;
    case PROP_NOVELTY_MAP:
      properties->novelty_map = g_value_get_boolean (value);
      break;
    case PROP_MAX_EDGE_AGE:
      settings->memory.gwr.max_edge_age = g_value_get_uint (value);
      break;
    default:
      if (id - PROP_FIRST_NUMBER >= G_N_ELEMENTS (numbers))
        return FALSE;
      G_STRUCT_MEMBER (gdouble, properties,
          numbers[id - PROP_FIRST_NUMBER].offset) = g_value_get_double (value);
  }
  return TRUE;
}

gboolean
gwr_properties_get (const GwrProperties *properties, guint id, GValue *value)
{
  const NoveltySettings *settings = &properties->settings;

  switch (id) {
    case PROP_MODE:
      g_value_set_enum (value, settings->mode);
      break;
    case PROP_MODEL:
      g_value_set_string (value, properties->model);
      break;
    case PROP_CAMERA:
      g_value_set_enum (value, settings->camera);
      break;
    case PROP_MAX_MEMORY:
      g_value_set_uint (value, settings->memory.max_bytes / MEGABYTE);
      break;
    case PROP_IGNORE:
      g_value_copy (&properties->ignore, value);
      break;
    case PROP_IGNORE_MASK:
      g_value_set_string (value, properties->ignore_mask);
      break;
    case PROP_NOVELTY_MAP:
      g_value_set_boolean (value, properties->novelty_map);
      break;
    case PROP_STATE:
      g_value_set_enum (value, properties->state);
      break;
    case PROP_FAMILIARITY:
      g_value_set_double (value, properties->familiarity);
      break;
    case PROP_MAX_EDGE_AGE:
      g_value_set_uint (value, settings->memory.gwr.max_edge_age);
      break;
    default:
      if (id - PROP_FIRST_NUMBER >= G_N_ELEMENTS (numbers))
        return FALSE;
      g_value_set_double (value,
          G_STRUCT_MEMBER (
              gdouble, properties, numbers[id - PROP_FIRST_NUMBER].offset));
  }
  return TRUE;
}
