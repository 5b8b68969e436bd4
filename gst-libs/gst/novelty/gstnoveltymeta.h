/* SPDX-License-Identifier: LGPL-2.1-or-later */

#pragma once

#include <gst/novelty/novelty-prelude.h>

G_BEGIN_DECLS

/**
 * GstNoveltyState:
 * @GST_NOVELTY_STATE_UNSCORED: no detector has seen the frame
 * @GST_NOVELTY_STATE_SETTLING: the camera's exposure or colour is still moving
 * @GST_NOVELTY_STATE_LEARNING: the frame is taken as normal
 * @GST_NOVELTY_STATE_INSPECTING: the frame was searched for new things
 * @GST_NOVELTY_STATE_UNKNOWN_PLACE: the view matches nothing that was learnt
 * @GST_NOVELTY_STATE_COVERED: the picture has no detail, as under a cloth
 * @GST_NOVELTY_STATE_DARK: the picture is black
 *
 * What the detector did with a frame. No novel region means "nothing new" in
 * %GST_NOVELTY_STATE_INSPECTING only.
 */
typedef enum
{
  GST_NOVELTY_STATE_UNSCORED,
  GST_NOVELTY_STATE_SETTLING,
  GST_NOVELTY_STATE_LEARNING,
  GST_NOVELTY_STATE_INSPECTING,
  GST_NOVELTY_STATE_UNKNOWN_PLACE,
  GST_NOVELTY_STATE_COVERED,
  GST_NOVELTY_STATE_DARK,
} GstNoveltyState;

#define GST_TYPE_NOVELTY_STATE (gst_novelty_state_get_type ())
GST_NOVELTY_API GType gst_novelty_state_get_type (void);

GST_NOVELTY_API const gchar *gst_novelty_state_get_nick (GstNoveltyState state);

/**
 * GST_NOVELTY_THRESHOLD:
 *
 * The score above which a region counts as evidence of something new.
 */
#define GST_NOVELTY_THRESHOLD 0.5

/**
 * GstNoveltyRegion:
 * @x: left edge, in the pixels of the frame that carries the region
 * @y: top edge
 * @w: width, at least 1
 * @h: height, at least 1
 * @score: from 0 to 1
 * @novel: whether the region belongs to a confirmed track
 * @id: that track's number, from 1; 0 unless @novel
 */
typedef struct
{
  gint x, y, w, h;
  gdouble score;
  gboolean novel;
  guint id;
} GstNoveltyRegion;

/**
 * GST_NOVELTY_THUMBNAIL_SIDE:
 *
 * The width and height of a candidate's thumbnail.
 */
#define GST_NOVELTY_THUMBNAIL_SIDE 48

/**
 * GstNoveltyCandidate:
 * @x: left edge, in the pixels of the frame that carries the candidate
 * @y: top edge
 * @w: width, at least 1
 * @h: height, at least 1
 * @salient: whether saliency marked it, and no detector
 * @detail: how many sharp pixels across the picture in the box is worth: the
 *   box's size, or less if it is blurred; 0 until described, or if it is blank
 * @thumbnail: that picture as a square of RGB pixels, once described
 *
 * Something that may be worth approaching.
 */
typedef struct
{
  gint x, y, w, h;
  gboolean salient;
  gdouble detail;
  guint8 thumbnail[3 * GST_NOVELTY_THUMBNAIL_SIDE * GST_NOVELTY_THUMBNAIL_SIDE];
} GstNoveltyCandidate;

/**
 * GstNoveltyArm:
 * @x: left edge where last seen, in the pixels of the frame
 * @y: top edge
 * @w: width, at least 1
 * @h: height, at least 1
 * @id: the arm's number, from 1
 * @belief: from 0 to 1, the chance that this is what is sought
 * @bearing: degrees to the right of the camera's axis, from -180 to 180; an
 *   estimate unless @visible
 * @visible: whether it was seen in this frame
 * @chosen: whether it is the one to approach, or was found
 *
 * A candidate that banditselect follows from frame to frame.
 */
typedef struct
{
  gint x, y, w, h;
  guint id;
  gdouble belief, bearing;
  gboolean visible, chosen;
} GstNoveltyArm;

/**
 * GstNoveltyMap:
 * @width: number of columns
 * @height: number of rows
 * @values: (nullable): @width x @height bytes, row by row, from 0 to 255
 *
 * A heat map that stretches over the whole frame. @values is %NULL unless an
 * element or a property asked for the map.
 */
typedef struct
{
  guint width, height;
  GBytes *values;
} GstNoveltyMap;

/**
 * GstNoveltyLayout:
 * @GST_NOVELTY_LAYOUT_SALIENT: for each salient region in turn, @length floats
 * @GST_NOVELTY_LAYOUT_GRID: @length planes of @columns x @rows bytes
 * @GST_NOVELTY_LAYOUT_CANDIDATES: for each candidate in turn, @length floats,
 *   to be compared by their cosine
 */
typedef enum
{
  GST_NOVELTY_LAYOUT_SALIENT,
  GST_NOVELTY_LAYOUT_GRID,
  GST_NOVELTY_LAYOUT_CANDIDATES,
} GstNoveltyLayout;

/**
 * GstNoveltyDescriptors:
 * @signature: an interned string that names the describer and its settings.
 *   Descriptors are comparable only if their signatures are equal.
 * @layout: which regions are described, and how @values is laid out
 * @columns: columns of the grid, or the number of regions
 * @rows: rows of the grid, or 1
 * @length: how many numbers describe one region
 * @values: (nullable): the numbers; %NULL before a describer has run
 * @objectness: (nullable): with a grid, a byte for each cell, higher where it
 *   looks like a compact object than where it looks like a line or a surface
 * @n_learned: with a grid, how many of the planes, at the end, hold a network's
 *   features
 */
typedef struct
{
  const gchar *signature;
  GstNoveltyLayout layout;
  guint columns, rows, length;
  GBytes *values;
  GBytes *objectness;
  guint n_learned;
} GstNoveltyDescriptors;

/**
 * GstNoveltyMeta:
 * @meta: parent #GstMeta
 * @state: what the detector did with this frame
 * @score: the best region's score, or 0 if there is none
 * @habituation: the 2004 paper's measure: the mean habituation of the winning
 *   nodes, from 1 (never seen) down to about 0.05
 * @familiarity: from 0 to 1, how much of the recent footage was known already
 * @regions: (element-type GstNoveltyRegion): every novel region and the best
 *   other candidates, best first; empty if nothing was scored
 * @salient: (element-type GstNoveltyRegion): the patches round the most salient
 *   points, most salient first; empty unless asked for
 * @saliency_map: saliency, with the frame's highest at 255
 * @novelty_map: the score of each part of the frame, with 1 at 255
 * @descriptors: what the describer found
 * @candidates: (element-type GstNoveltyCandidate): what may be approached
 * @arms: (element-type GstNoveltyArm): all that banditselect knows of
 *
 * All that the gst-novelty elements know of one frame. The meta follows the
 * frame through copies, format conversion and scaling.
 */
typedef struct
{
  GstMeta meta;

  GstNoveltyState state;
  gdouble score;
  gdouble habituation;
  gdouble familiarity;
  GArray *regions;
  GArray *salient;
  GstNoveltyMap saliency_map;
  GstNoveltyMap novelty_map;
  GstNoveltyDescriptors descriptors;
  GArray *candidates;
  GArray *arms;

  /*< private >*/
  GstBuffer *pyramid;
  gpointer _gst_reserved[GST_PADDING_LARGE];
} GstNoveltyMeta;

#define GST_NOVELTY_META_API_TYPE (gst_novelty_meta_api_get_type ())
GST_NOVELTY_API GType gst_novelty_meta_api_get_type (void);

#define GST_NOVELTY_META_INFO (gst_novelty_meta_get_info ())
GST_NOVELTY_API const GstMetaInfo *gst_novelty_meta_get_info (void);

GST_NOVELTY_API GstNoveltyMeta *gst_buffer_add_novelty_meta (GstBuffer *buffer);
GST_NOVELTY_API GstNoveltyMeta *gst_buffer_get_novelty_meta (GstBuffer *buffer);

G_END_DECLS
