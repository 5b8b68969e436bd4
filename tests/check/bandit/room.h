/* SPDX-License-Identifier: LGPL-2.1-or-later */

/* Covers on a wall before a robot, which approaches the arm that it is told to.
 */

#pragma once

#include "covers.h"

#include <gst/check/gstharness.h>
#include <gst/novelty/novelty.h>

#define ROOM_WIDTH 480
#define ROOM_HEIGHT 240
#define ROOM_BOOKS 4
#define ROOM_FAR 12
#define ROOM_DESCRIBER "hsihistogram regions=candidates"

typedef struct
{
  GstNoveltyVerdict verdict;
  GstNoveltyChange change;
  gchar query[32]; /* the file's name, or nothing */
  GstNoveltyArm arm;
} Verdict;

typedef struct
{
  GstHarness *harness;
  GstElement *bandit;
  GstBus *bus;
  gchar *folder;

  /* Book i shows the cover with seed i + 1 unless that is changed. */
  Cover *covers[ROOM_BOOKS];
  gdouble heights[ROOM_BOOKS]; /* in pixels; 0 hides the book */
  gint pan; /* pixels by which all has moved to the right */
  gboolean has_detector;
  guint frames;

  /* What has come out so far. */
  GstBuffer *last;
  GstNoveltyArm chosen;
  GArray *arms, *verdicts;
  gboolean finished;
  gchar *error;
} Room;

/* The books start far away, with a detector's boxes round them. */
Room *room_new (const gchar *pipeline);
void room_free (Room *self);

/* Writes cover @seed into a folder, and returns the file's path. */
gchar *room_write_cover (const gchar *folder, guint32 seed);
void room_seek (Room *self, guint32 seed);

void room_show (Room *self, guint frames);
void room_read_bus (Room *self);

/* Comes a little nearer to the chosen arm. */
void room_step (Room *self);
/* Approaches each chosen arm in turn, until the search is over. */
void room_drive (Room *self);

/* The book on which @arm lies. */
gint room_book_of (const Room *self, const GstNoveltyArm *arm);

/* Describes an RGB picture whose width is a multiple of 4. Takes @rgb. */
GstBuffer *describe_rgb (guint8 *rgb, gint width, gint height);
GstBuffer *describe_cover (const Cover *cover);

#define ROOM_VERDICT(room, i) (&g_array_index ((room)->verdicts, Verdict, i))
#define ROOM_ARM(room, i) (&g_array_index ((room)->arms, GstNoveltyArm, i))

G_DEFINE_AUTOPTR_CLEANUP_FUNC (Room, room_free)
