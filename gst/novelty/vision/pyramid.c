/* SPDX-License-Identifier: LGPL-2.1-or-later */

#include "pyramid.h"

#define CACHE_LINE 64

/* Takes the buffer's first cache line; the planes follow. */
typedef struct
{
  gint width, height;
} Header;

GstBufferPool *
novelty_picture_pool_new (gint width, gint height)
{
  g_autoptr (GstBufferPool) pool = gst_buffer_pool_new ();
  GstStructure *config = gst_buffer_pool_get_config (pool);
  const GstAllocationParams params = { .align = CACHE_LINE - 1 };

  gst_buffer_pool_config_set_params (
      config, NULL, CACHE_LINE + 3 * width * height, 0, 0);
  gst_buffer_pool_config_set_allocator (config, NULL, &params);
  if (!gst_buffer_pool_set_config (pool, config) ||
      !gst_buffer_pool_set_active (pool, TRUE))
    return NULL;
  return g_steal_pointer (&pool);
}

static void
find_planes (NoveltyPicture *picture, const GstMapInfo *map)
{
  const Header *header = (const Header *) map->data;
  gsize area = (gsize) header->width * header->height;

  picture->width = header->width;
  picture->height = header->height;
  for (gint i = 0; i < 3; i++)
    picture->rgb[i] = map->data + CACHE_LINE + i * area;
}

gboolean
novelty_picture_map_new (
    NoveltyPicture *picture, GstBuffer *pyramid, GstMapInfo *map)
{
  if (!gst_buffer_map (pyramid, map, GST_MAP_READWRITE))
    return FALSE;

  *(Header *) map->data = (Header){ picture->width, picture->height };
  find_planes (picture, map);
  return TRUE;
}

gboolean
novelty_picture_map (
    NoveltyPicture *picture, GstBuffer *pyramid, GstMapInfo *map)
{
  if (!pyramid || !gst_buffer_map (pyramid, map, GST_MAP_READ))
    return FALSE;

  find_planes (picture, map);
  return TRUE;
}
