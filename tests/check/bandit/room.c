/* SPDX-License-Identifier: LGPL-2.1-or-later */

#include "room.h"

#include <glib/gstdio.h>
#include <gst/check/check.h>

#define SPACING (ROOM_WIDTH / ROOM_BOOKS)
#define NEAREST 110
#define COVER_WIDTH 88
#define COVER_HEIGHT 126

static GstSample *
wrap (guint8 *rgb, gint width, gint height)
{
  g_autoptr (GstBuffer) buffer =
      gst_buffer_new_wrapped (rgb, (gsize) 3 * width * height);
  GstVideoInfo info;

  gst_video_info_set_format (&info, GST_VIDEO_FORMAT_RGB, width, height);

  g_autoptr (GstCaps) caps = gst_video_info_to_caps (&info);

  return gst_sample_new (buffer, caps, NULL, NULL);
}

static guint8 *
print_cover (const Cover *cover)
{
  guint8 *rgb = g_malloc ((gsize) 3 * COVER_WIDTH * COVER_HEIGHT);

  cover_paint (
      cover, rgb, COVER_WIDTH, COVER_HEIGHT, 0, 0, COVER_WIDTH, COVER_HEIGHT);
  return rgb;
}

GstBuffer *
describe_rgb (guint8 *rgb, gint width, gint height)
{
  GstHarness *harness = gst_harness_new ("hsihistogram");
  g_autoptr (GstSample) picture = wrap (rgb, width, height);

  gst_util_set_object_arg (
      G_OBJECT (harness->element), "regions", "candidates");

  GstBuffer *described =
      gst_novelty_query_describe (harness->sinkpad, picture, NULL);

  gst_harness_teardown (harness);
  fail_unless (described);
  return described;
}

GstBuffer *
describe_cover (const Cover *cover)
{
  return describe_rgb (print_cover (cover), COVER_WIDTH, COVER_HEIGHT);
}

gchar *
room_write_cover (const gchar *folder, guint32 seed)
{
  g_autoptr (Cover) cover = cover_new (seed);
  g_autoptr (GstSample) picture =
      wrap (print_cover (cover), COVER_WIDTH, COVER_HEIGHT);
  g_autoptr (GstCaps) caps = gst_caps_new_empty_simple ("image/png");
  g_autoptr (GstSample) png =
      gst_video_convert_sample (picture, caps, GST_CLOCK_TIME_NONE, NULL);
  gchar *path = g_strdup_printf ("%s/%u.png", folder, seed);
  GstMapInfo map;

  fail_unless (
      gst_buffer_map (gst_sample_get_buffer (png), &map, GST_MAP_READ));
  fail_unless (
      g_file_set_contents (path, (gchar *) map.data, (gssize) map.size, NULL));
  gst_buffer_unmap (gst_sample_get_buffer (png), &map);
  return path;
}

Room *
room_new (const gchar *pipeline)
{
  Room *self = g_new0 (Room, 1);

  self->harness = gst_harness_new_parse (pipeline);
  self->bandit = gst_harness_find_element (self->harness, "banditselect");
  self->bus = gst_bus_new ();
  gst_element_set_bus (self->harness->element, self->bus);
  gst_harness_set_src_caps_str (self->harness,
      "video/x-raw,format=RGB,width=480,height=240,framerate=10/1");
  self->folder = g_dir_make_tmp (NULL, NULL);
  self->verdicts = g_array_new (FALSE, FALSE, sizeof (Verdict));
  self->has_detector = TRUE;
  for (gint i = 0; i < ROOM_BOOKS; i++) {
    self->covers[i] = cover_new (i + 1);
    self->heights[i] = ROOM_FAR;
  }
  return self;
}

static void
remove_all (const gchar *path)
{
  g_autoptr (GDir) dir = g_dir_open (path, 0, NULL);
  const gchar *name;

  while (dir && (name = g_dir_read_name (dir))) {
    g_autofree gchar *child = g_build_filename (path, name, NULL);

    remove_all (child);
  }
  g_remove (path);
}

void
room_free (Room *self)
{
  gst_bus_set_flushing (self->bus, TRUE);
  gst_object_unref (self->bandit);
  gst_harness_teardown (self->harness);
  gst_object_unref (self->bus);
  remove_all (self->folder);
  for (gint i = 0; i < ROOM_BOOKS; i++)
    cover_free (self->covers[i]);
  gst_clear_buffer (&self->last);
  g_clear_pointer (&self->arms, g_array_unref);
  g_array_unref (self->verdicts);
  g_free (self->folder);
  g_free (self->error);
  g_free (self);
}

void
room_seek (Room *self, guint32 seed)
{
  g_autofree gchar *path = room_write_cover (self->folder, seed);

  g_object_set (self->bandit, "query", path, NULL);
  g_array_set_size (self->verdicts, 0);
  self->finished = FALSE;
}

static void
read_message (Room *self, GstMessage *message)
{
  g_autoptr (GError) error = NULL;
  Verdict verdict = { 0 };
  const gchar *query;
  GstClockTime timestamp;
  GArray *arms;

  if (gst_novelty_message_parse_select (
          message, &self->chosen, &arms, &self->finished, &timestamp)) {
    g_clear_pointer (&self->arms, g_array_unref);
    self->arms = arms;
    fail_unless (
        timestamp + 200 * GST_MSECOND >= self->frames * 100 * GST_MSECOND);
  } else if (gst_novelty_message_parse_verdict (message, &verdict.verdict,
                 &verdict.change, &query, &verdict.arm, NULL)) {
    g_strlcpy (verdict.query, query ? strrchr (query, '/') + 1 : "",
        sizeof verdict.query);
    g_array_append_val (self->verdicts, verdict);
  } else if (GST_MESSAGE_TYPE (message) == GST_MESSAGE_ERROR && !self->error) {
    gst_message_parse_error (message, &error, NULL);
    self->error = g_strdup (error->message);
  }
}

void
room_read_bus (Room *self)
{
  for (GstMessage *message; (message = gst_bus_pop (self->bus));
       gst_message_unref (message))
    read_message (self, message);
}

static GstBuffer *
draw (const Room *self)
{
  const gsize size = (gsize) 3 * ROOM_WIDTH * ROOM_HEIGHT;
  guint8 *rgb = memset (g_malloc (size), 120, size);
  GstBuffer *buffer = gst_buffer_new_wrapped (rgb, size);

  /* A sofa, behind the first two books. */
  for (gint y = ROOM_HEIGHT / 2 - 20; y < ROOM_HEIGHT / 2 + 20; y++)
    memset (rgb + 3 * (y * ROOM_WIDTH + 20), 70, (gsize) 3 * 200);
  for (gint i = 0; i < ROOM_BOOKS; i++) {
    gint h = (gint) self->heights[i], w = (gint) (COVER_ASPECT * h);
    gint x = SPACING * i + (SPACING - w) / 2 + self->pan,
         y = (ROOM_HEIGHT - h) / 2;

    cover_paint (self->covers[i], rgb, ROOM_WIDTH, ROOM_HEIGHT, x, y, w, h);
    if (self->has_detector && h > 0 && x + w > 0 && x < ROOM_WIDTH)
      gst_buffer_add_video_region_of_interest_meta (
          buffer, "book", MAX (x, 0), y, w + MIN (x, 0), h);
  }
  GST_BUFFER_PTS (buffer) = self->frames * 100 * GST_MSECOND;
  return buffer;
}

void
room_show (Room *self, guint frames)
{
  for (; frames > 0 && !self->error; frames--) {
    gst_harness_push (self->harness, draw (self));
    self->frames++;
    gst_clear_buffer (&self->last);
    self->last = gst_harness_try_pull (self->harness);
    room_read_bus (self);
  }
}

gint
room_book_of (const Room *self, const GstNoveltyArm *arm)
{
  return (arm->x + arm->w / 2 - self->pan) / SPACING;
}

void
room_step (Room *self)
{
  if (self->chosen.id) {
    gdouble *height = &self->heights[room_book_of (self, &self->chosen)];

    *height = MIN (*height * 1.15, NEAREST);
  }
  room_show (self, 1);
}

void
room_drive (Room *self)
{
  for (gint step = 0; step < 200 && !self->finished; step++)
    room_step (self);
  fail_if (self->error, "%s", self->error);
  fail_unless (self->finished);
}
