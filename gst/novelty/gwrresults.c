/* SPDX-License-Identifier: LGPL-2.1-or-later */

#include "gwrresults.h"
#include "messages.h"

#include <math.h>

static gboolean
has_size (GBytes *bytes, gsize size)
{
  return bytes && size > 0 && g_bytes_get_size (bytes) == size;
}

gboolean
gwr_view_from_meta (NoveltyView *view, GArray *boxes,
    const GstNoveltyMeta *meta, const GstVideoInfo *info)
{
  const GstNoveltyDescriptors *described = &meta->descriptors;
  gboolean is_grid = described->layout == GST_NOVELTY_LAYOUT_GRID;
  gsize regions = (gsize) described->columns * described->rows;
  gfloat width = (gfloat) info->width, height = (gfloat) info->height;

  if (!has_size (described->values,
          regions * described->length * (is_grid ? 1 : sizeof (gfloat))) ||
      (is_grid ? !has_size (described->objectness, regions)
               : regions != meta->salient->len))
    return FALSE;

  g_array_set_size (boxes, is_grid ? 0 : regions);
  for (guint i = 0; i < boxes->len; i++) {
    const GstNoveltyRegion *r =
        &g_array_index (meta->salient, GstNoveltyRegion, i);

    g_array_index (boxes, NoveltyBox, i) =
        (NoveltyBox){ (gfloat) r->x / width, (gfloat) r->y / height,
          (gfloat) (r->x + r->w) / width, (gfloat) (r->y + r->h) / height };
  }
  *view = (NoveltyView){
    .shape = { described->signature, is_grid, is_grid ? described->columns : 0,
        is_grid ? described->rows : 0, described->length,
        is_grid ? MIN (described->n_learned, described->length) : 0 },
    .boxes = (NoveltyBox *) boxes->data,
    .count = boxes->len,
  };
  if (is_grid) {
    view->cells.values = g_bytes_get_data (described->values, NULL);
    view->cells.objectness = g_bytes_get_data (described->objectness, NULL);
  } else {
    view->patches = g_bytes_get_data (described->values, NULL);
  }
  return TRUE;
}

static void
to_pixels (gfloat from, gfloat to, gint size, gint *start, gint *length)
{
  *start = CLAMP ((gint) lrintf (from * (gfloat) size), 0, size - 1);
  *length =
      CLAMP ((gint) lrintf (to * (gfloat) size), *start + 1, size) - *start;
}

static GstNoveltyRegion
to_region (
    const NoveltyBox *box, gfloat evidence, guint id, const GstVideoInfo *info)
{
  GstNoveltyRegion region = {
    .score = novelty_score (evidence), .novel = id != 0, .id = id
  };

  to_pixels (box->left, box->right, info->width, &region.x, &region.w);
  to_pixels (box->top, box->bottom, info->height, &region.y, &region.h);
  return region;
}

static void
set_map (GstNoveltyMeta *meta, const NoveltyJudgement *judgement)
{
  gboolean is_grid = meta->descriptors.layout == GST_NOVELTY_LAYOUT_GRID;
  guint columns = is_grid ? meta->descriptors.columns : 40,
        rows = is_grid ? meta->descriptors.rows : 30;
  guint8 *values = g_malloc ((gsize) columns * rows);

  for (guint cell = 0; cell < columns * rows; cell++) {
    NoveltyBox box = novelty_box_of_cell (cell, columns, rows);
    gdouble score =
        judgement->evidence ? novelty_score (judgement->evidence[cell]) : 0;

    /* Patches have no map but their own scores. */
    for (guint i = 0; !judgement->evidence && i < judgement->candidates->len;
         i++) {
      const NoveltyCandidate *candidate =
          &g_array_index (judgement->candidates, NoveltyCandidate, i);

      if (novelty_box_overlap (&box, &candidate->box) > 0)
        score = fmax (score, novelty_score (candidate->evidence));
    }
    values[cell] = (guint8) lrint (255 * score);
  }
  meta->novelty_map = (GstNoveltyMap){ columns, rows,
    g_bytes_new_take (values, (gsize) columns * rows) };
}

void
gwr_result_to_buffer (const NoveltyResult *result, gboolean with_map,
    GstBuffer *buffer, const GstVideoInfo *info)
{
  GstNoveltyMeta *meta = gst_buffer_get_novelty_meta (buffer);
  const GArray *candidates = result->judgement.candidates;

  meta->state = result->state;
  meta->familiarity = result->familiarity;
  meta->habituation = result->judgement.habituation;
  meta->score = 0;
  g_array_set_size (meta->regions, 0);
  for (guint i = 0; i < candidates->len; i++) {
    const NoveltyCandidate *candidate =
        &g_array_index (candidates, NoveltyCandidate, i);
    GstNoveltyRegion region =
        to_region (&candidate->box, candidate->evidence, candidate->id, info);

    g_array_append_val (meta->regions, region);
    meta->score = MAX (meta->score, region.score);
    /* Novel boxes only: some encoders change the quality inside every ROI. */
    if (region.novel) {
      GstVideoRegionOfInterestMeta *roi =
          gst_buffer_add_video_region_of_interest_meta (
              buffer, "novelty", region.x, region.y, region.w, region.h);

      roi->id = (gint) region.id;
      gst_video_region_of_interest_meta_add_param (roi,
          gst_structure_new (
              "novelty", "score", G_TYPE_DOUBLE, region.score, NULL));
    }
  }

  g_clear_pointer (&meta->novelty_map.values, g_bytes_unref);
  if (with_map && result->state == GST_NOVELTY_STATE_INSPECTING)
    set_map (meta, &result->judgement);
}

void
gwr_post_events (
    GstBaseTransform *trans, const GwrFrame *frame, const GArray *events)
{
  for (guint i = 0; i < events->len; i++) {
    const NoveltyEvent *event = &g_array_index (events, NoveltyEvent, i);
    GstNoveltyRegion region =
        to_region (&event->box, event->evidence, event->id, &frame->info);
    GstStructure *fields = gst_structure_new (
        event->begins ? GST_NOVELTY_MESSAGE_BEGIN : GST_NOVELTY_MESSAGE_END,
        "id", G_TYPE_UINT, region.id, "x", G_TYPE_INT, region.x, "y",
        G_TYPE_INT, region.y, "w", G_TYPE_INT, region.w, "h", G_TYPE_INT,
        region.h, "score", G_TYPE_DOUBLE, region.score, NULL);

    if (!event->begins)
      gst_structure_set (fields, "seen-for", G_TYPE_UINT64,
          (guint64) llrint (event->seen_for * GST_SECOND), NULL);
    novelty_post_timed (trans, frame->timestamp, frame->duration, fields);
  }
}

void
gwr_post_state (
    GstBaseTransform *trans, const GwrFrame *frame, const NoveltyResult *result)
{
  novelty_post_timed (trans, frame->timestamp, frame->duration,
      gst_structure_new (GST_NOVELTY_MESSAGE_STATE, "state",
          GST_TYPE_NOVELTY_STATE, result->state, "familiarity", G_TYPE_DOUBLE,
          result->familiarity, NULL));
}
