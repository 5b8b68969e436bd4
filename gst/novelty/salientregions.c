/* SPDX-License-Identifier: LGPL-2.1-or-later */

#include "salientregions.h"
#include "vision/objects.h"

/* Rounds outwards, so that a region is never empty. */
static void
to_frame (gint *start, gint *length, gint picture_length, gint frame_length)
{
  guint64 end = gst_util_uint64_scale_int_ceil (
      *start + *length, frame_length, picture_length);

  *start =
      (gint) gst_util_uint64_scale_int (*start, frame_length, picture_length);
  *length = (gint) end - *start;
}

void
novelty_set_salient_regions (GstNoveltyMeta *meta,
    const NoveltyPatches *patches, const NoveltyPicture *picture,
    const GstVideoInfo *info)
{
  g_array_set_size (meta->salient, patches->count);
  for (gint i = 0; i < patches->count; i++) {
    const NoveltyPatch *patch = &patches->patch[i];
    GstNoveltyRegion region = { patch->x, patch->y, patch->width, patch->height,
      .score = patch->saliency };

    to_frame (&region.x, &region.w, picture->width, info->width);
    to_frame (&region.y, &region.h, picture->height, info->height);
    g_array_index (meta->salient, GstNoveltyRegion, i) = region;
  }
}

void
novelty_set_salient_candidates (GstNoveltyMeta *meta,
    const NoveltyPatches *patches, const NoveltyPicture *picture,
    const GstVideoInfo *info)
{
  g_autoptr (GArray) objects = novelty_find_objects (picture, patches);

  g_array_set_size (meta->candidates, 0);
  for (guint i = 0; i < objects->len; i++) {
    const NoveltyPatch *object = &g_array_index (objects, NoveltyPatch, i);
    GstNoveltyCandidate box = { object->x, object->y, object->width,
      object->height, .salient = TRUE };

    to_frame (&box.x, &box.w, picture->width, info->width);
    to_frame (&box.y, &box.h, picture->height, info->height);
    g_array_append_val (meta->candidates, box);
  }
}
