/* SPDX-License-Identifier: LGPL-2.1-or-later */

#include "gwrnovelty-rig.h"

#include <glib/gstdio.h>
#include <math.h>

const Thing red_box = { 30, 50, 24, 20, .colour = 0xd02818 };
const Thing blue_box = { 106, 28, 20, 24, .colour = 0x1838d0 };

static Event *
find_event (Rig *rig, guint id)
{
  for (gint i = 0; i < rig->begun; i++)
    if (rig->events[i].first.id == id)
      return &rig->events[i];
  return NULL;
}

static void
record (Rig *rig, GstMessage *message)
{
  GstNoveltyRegion region;
  GstNoveltyState state;
  GstClockTime time, seen_for;

  if (gst_novelty_message_parse_begin (message, &region, &time)) {
    fail_if (find_event (rig, region.id), "id %u began twice", region.id);
    fail_unless (rig->begun < MAX_EVENTS, "a storm of events");
    rig->events[rig->begun++] =
        (Event){ .first = region, .began = time, .open = TRUE };
  } else if (gst_novelty_message_parse_end (
                 message, &region, &time, &seen_for)) {
    Event *event = find_event (rig, region.id);

    fail_unless (event && event->open, "id %u was not open", region.id);
    fail_unless (GST_CLOCK_TIME_IS_VALID (time));
    *event =
        (Event){ event->first, region, event->began, time, seen_for, FALSE };
    rig->ended++;
  } else if (gst_novelty_message_parse_state (message, &state, NULL)) {
    g_string_append_printf (
        rig->states, "%s ", gst_novelty_state_get_nick (state));
  } else if (GST_MESSAGE_TYPE (message) == GST_MESSAGE_WARNING) {
    rig->warnings++;
  } else if (GST_MESSAGE_TYPE (message) == GST_MESSAGE_ERROR && !rig->error) {
    gst_message_parse_error (message, &rig->error, NULL);
  }
}

static GstBusSyncReply
on_message (GstBus *bus, GstMessage *message, gpointer rig)
{
  GST_INFO ("%" GST_PTR_FORMAT, gst_message_get_structure (message));
  record (rig, message);
  gst_message_unref (message);
  return GST_BUS_DROP;
}

Rig *
rig_new (const gchar *front, const gchar *properties)
{
  g_autofree gchar *description =
      g_strdup_printf ("%s ! gwrnovelty name=detector %s", front, properties);
  g_autoptr (GstBus) bus = gst_bus_new ();
  Rig *rig = g_new0 (Rig, 1);

  camera_init (&rig->camera);
  rig->states = g_string_new (NULL);
  rig->bin = gst_parse_bin_from_description (description, TRUE, &rig->error);
  fail_if (rig->error, "%s", rig->error ? rig->error->message : "");
  gst_object_ref_sink (rig->bin);
  rig->detector = gst_bin_get_by_name (GST_BIN (rig->bin), "detector");
  gst_bus_set_sync_handler (bus, on_message, rig, NULL);
  gst_element_set_bus (rig->bin, bus);
  if (gst_element_set_state (rig->bin, GST_STATE_PLAYING) !=
      GST_STATE_CHANGE_FAILURE)
    rig->harness = gst_harness_new_with_element (rig->bin, "sink", "src");
  return rig;
}

void
rig_stop (Rig *rig)
{
  gst_element_set_state (rig->bin, GST_STATE_NULL);
  g_clear_pointer (&rig->harness, gst_harness_teardown);
  assert_equals_int (rig->ended, rig->begun);
}

void
rig_free (Rig *rig)
{
  rig_stop (rig);
  gst_clear_buffer (&rig->frame);
  gst_object_unref (rig->detector);
  gst_object_unref (rig->bin);
  camera_clear (&rig->camera);
  g_string_free (rig->states, TRUE);
  g_clear_error (&rig->error);
  g_free (rig);
}

void
rig_teach (Rig *rig, gdouble seconds)
{
  rig_set (rig, "mode", "learn");
  rig_run (rig, seconds);
  rig_set (rig, "mode", "inspect");
  rig_run (rig, 1);
  assert_equals_int (rig->meta->state, GST_NOVELTY_STATE_INSPECTING);
  g_string_truncate (rig->states, 0);
}

Rig *
rig_new_taught (const gchar *properties, gint fps, gdouble speed)
{
  Rig *rig = rig_new (GRID, properties);

  rig->camera.fps = fps;
  rig->camera.speed = speed;
  rig_teach (rig, speed ? 3 * WALL_LENGTH / speed : 7);
  return rig;
}

void
rig_set (Rig *rig, const gchar *name, const gchar *value)
{
  gst_util_set_object_arg (G_OBJECT (rig->detector), name, value);
}

gboolean
rig_emit (Rig *rig, const gchar *signal)
{
  gboolean done = FALSE;

  g_signal_emit_by_name (rig->detector, signal, &done);
  return done;
}

static gboolean
is_fraction (gdouble value)
{
  return value >= 0 && value <= 1;
}

static void
check_frame (Rig *rig)
{
  const GstNoveltyMeta *meta = rig->meta;
  guint novel = 0;

  fail_unless (is_fraction (meta->score) && is_fraction (meta->habituation) &&
      is_fraction (meta->familiarity));
  assert_equals_int (
      meta->regions->len > 0, meta->state == GST_NOVELTY_STATE_INSPECTING);
  for (guint i = 0; i < meta->regions->len; i++) {
    const GstNoveltyRegion *r =
        &g_array_index (meta->regions, GstNoveltyRegion, i);

    fail_unless (is_fraction (r->score) && r->score <= meta->score);
    fail_unless (r->x >= 0 && r->y >= 0 && r->w > 0 && r->h > 0 &&
        r->x + r->w <= rig->camera.width && r->y + r->h <= rig->camera.height);
    if (!r->novel)
      continue;

    const Event *event = find_event (rig, r->id);
    const GstVideoRegionOfInterestMeta *roi =
        gst_buffer_get_video_region_of_interest_meta_id (rig->frame, r->id);

    fail_unless (event && event->open, "id %u has no event", r->id);
    fail_unless (roi && (gint) roi->x == r->x && (gint) roi->y == r->y &&
        (gint) roi->w == r->w && (gint) roi->h == r->h);
    novel++;
  }
  assert_equals_int (gst_buffer_get_n_meta (rig->frame,
                         GST_VIDEO_REGION_OF_INTEREST_META_API_TYPE),
      novel);
}

gboolean
rig_step (Rig *rig)
{
  fail_unless (rig->harness, "%s", rig->error ? rig->error->message : "");
  if (!gst_pad_has_current_caps (rig->harness->srcpad))
    gst_harness_set_src_caps (rig->harness, camera_get_caps (&rig->camera));

  GstBuffer *frame = camera_shoot (&rig->camera);

  GST_BUFFER_PTS (frame) = rig->now;
  GST_BUFFER_DURATION (frame) = GST_SECOND / rig->camera.fps;
  rig->now += GST_BUFFER_DURATION (frame);
  if (gst_harness_push (rig->harness, frame) != GST_FLOW_OK)
    return FALSE;
  gst_clear_buffer (&rig->frame);
  rig->frame = gst_harness_pull (rig->harness);
  rig->meta = gst_buffer_get_novelty_meta (rig->frame);
  check_frame (rig);
  return TRUE;
}

void
rig_run (Rig *rig, gdouble seconds)
{
  for (glong i = lround (seconds * rig->camera.fps); i > 0; i--) {
    gboolean passed = rig_step (rig);

    fail_unless (passed, "%s", rig->error ? rig->error->message : "no error");
  }
}

void
rig_end_stream (Rig *rig)
{
  fail_unless (gst_harness_push_event (rig->harness, gst_event_new_eos ()));
}

const GstNoveltyRegion *
rig_find (Rig *rig, const Thing *thing, gdouble *fit)
{
  const Camera *camera = &rig->camera;
  const GstNoveltyRegion *found = NULL;
  gdouble scale_x = (gdouble) camera->width / VIEW_WIDTH,
          scale_y = (gdouble) camera->height / VIEW_HEIGHT, best = 0;
  /* The camera has panned on since the frame. */
  gdouble x = scale_x *
      remainder (
          thing->x - camera->pan + camera->speed / camera->fps, WALL_LENGTH);
  gdouble y = scale_y * thing->y, w = scale_x * thing->w,
          h = scale_y * thing->h;

  for (guint i = 0; i < rig->meta->regions->len; i++) {
    const GstNoveltyRegion *r =
        &g_array_index (rig->meta->regions, GstNoveltyRegion, i);
    gdouble shared = fmax (fmin (x + w, r->x + r->w) - fmax (x, r->x), 0) *
        fmax (fmin (y + h, r->y + r->h) - fmax (y, r->y), 0);
    gdouble share = shared / (w * h + r->w * r->h - shared);

    if (r->novel && share > best) {
      best = share;
      found = r;
    }
  }
  if (fit)
    *fit = best;
  return found;
}

static gchar *folder;

static void
enter_folder (void)
{
  folder = g_dir_make_tmp ("gwrnovelty-XXXXXX", NULL);
  fail_unless (folder && g_chdir (folder) == 0);
}

static void
remove_folder (void)
{
  g_autoptr (GDir) files = g_dir_open (".", 0, NULL);

  for (const gchar *name; (name = g_dir_read_name (files));)
    g_remove (name);
  fail_unless (g_chdir ("..") == 0 && g_rmdir (folder) == 0);
  g_free (folder);
}

Suite *
rig_suite_new (const gchar *name, TCase **tests)
{
  Suite *suite = suite_create (name);

  *tests = tcase_create ("general");
  tcase_add_checked_fixture (*tests, enter_folder, remove_folder);
  suite_add_tcase (suite, *tests);
  return suite;
}
