/* SPDX-License-Identifier: LGPL-2.1-or-later */

#include "pyramid.h"

#define CACHE_LINE 64

typedef struct
{
  gint width, height;
  NoveltyPatches patches;
  /* R, G and B, then the saliency map. */
  _Alignas(CACHE_LINE) guint8 planes[];
} Pyramid;

typedef struct
{
  GstBuffer *buffer;
  GstMapInfo map;
} Loan;

static gsize
heat_size (gint width, gint height)
{
  return (gsize) (width / NOVELTY_MAP_STEP) * (height / NOVELTY_MAP_STEP);
}

GstBufferPool *
novelty_picture_pool_new (gint width, gint height)
{
  g_autoptr (GstBufferPool) pool = gst_buffer_pool_new ();
  GstStructure *config = gst_buffer_pool_get_config (pool);
  const GstAllocationParams params = { .align = CACHE_LINE - 1 };

  gst_buffer_pool_config_set_params (config, NULL,
      sizeof (Pyramid) + (gsize) 3 * width * height + heat_size (width, height),
      0, 0);
  gst_buffer_pool_config_set_allocator (config, NULL, &params);
  if (!gst_buffer_pool_set_config (pool, config) ||
      !gst_buffer_pool_set_active (pool, TRUE))
    return NULL;
  return g_steal_pointer (&pool);
}

static void
find_planes (NoveltyPicture *picture, const GstMapInfo *map)
{
  Pyramid *contents = (Pyramid *) map->data;
  gsize area = (gsize) contents->width * contents->height;

  picture->width = contents->width;
  picture->height = contents->height;
  for (gint i = 0; i < 3; i++)
    picture->rgb[i] = contents->planes + i * area;
}

gboolean
novelty_picture_map_new (
    NoveltyPicture *picture, GstBuffer *pyramid, GstMapInfo *map)
{
  if (!gst_buffer_map (pyramid, map, GST_MAP_READWRITE))
    return FALSE;

  *(Pyramid *) map->data =
      (Pyramid){ .width = picture->width, .height = picture->height };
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

NoveltyPatches *
novelty_pyramid_get_patches (const GstMapInfo *map)
{
  return &((Pyramid *) map->data)->patches;
}

guint8 *
novelty_pyramid_get_heat (const GstMapInfo *map)
{
  Pyramid *contents = (Pyramid *) map->data;

  return contents->planes + (gsize) 3 * contents->width * contents->height;
}

static void
end_loan (gpointer data)
{
  Loan *loan = data;

  gst_buffer_unmap (loan->buffer, &loan->map);
  gst_buffer_unref (loan->buffer);
  g_free (loan);
}

GBytes *
novelty_pyramid_share_heat (GstBuffer *pyramid)
{
  NoveltyPicture picture;
  GstMapInfo map;

  if (!novelty_picture_map (&picture, pyramid, &map))
    return NULL;

  Loan *loan = g_new (Loan, 1);

  *loan = (Loan){ gst_buffer_ref (pyramid), map };
  return g_bytes_new_with_free_func (novelty_pyramid_get_heat (&map),
      heat_size (picture.width, picture.height), end_loan, loan);
}
