/* SPDX-License-Identifier: LGPL-2.1-or-later */

#include "banditmap.h"
#include "files/decode.h"
#include "files/folder.h"

#include <gst/novelty/novelty.h>

static gboolean
load_query (
    NoveltySearch *search, const gchar *path, GstPad *sinkpad, GError **error)
{
  g_autoptr (GstSample) picture =
      novelty_decode_picture (path, NOVELTY_DECODE_RGB, error);

  if (!picture) {
    g_prefix_error (error, "\"%s\" cannot be read: ", path);
    return FALSE;
  }

  g_autoptr (GstBuffer) described =
      gst_novelty_query_describe (sinkpad, picture, error);

  if (!described)
    return FALSE;

  NoveltyLook look =
      novelty_look_from_meta (gst_buffer_get_novelty_meta (described), 0);

  if (!novelty_look_check_query (&look, path, error))
    return FALSE;
  novelty_search_add_query (search, &look);
  return TRUE;
}

gboolean
bandit_map_load (NoveltySearch *search, const GPtrArray *paths, GstPad *sinkpad,
    GError **error)
{
  for (guint i = 0; i < paths->len; i++)
    if (!load_query (search, paths->pdata[i], sinkpad, error))
      return FALSE;
  return TRUE;
}

GstSample *
bandit_map_take_picture (const GstVideoFrame *frame, const GstNoveltyArm *arm)
{
  GstVideoRectangle box = { arm->x, arm->y, arm->w, arm->h };
  /* At this width GStreamer's RGB rows have no padding. */
  gint width = GST_ROUND_UP_4 (box.w);
  g_autoptr (GstBuffer) buffer = gst_buffer_new_wrapped (
      gst_novelty_crop (frame, &box, width, box.h), (gsize) 3 * width * box.h);
  GstVideoInfo info;

  gst_video_info_set_format (&info, GST_VIDEO_FORMAT_RGB, width, box.h);

  g_autoptr (GstCaps) caps = gst_video_info_to_caps (&info);

  return gst_sample_new (buffer, caps, NULL, NULL);
}

static gboolean
save_picture (const gchar *folder, GstSample *picture, guint id, GError **error)
{
  g_autoptr (GstCaps) caps = gst_caps_new_empty_simple ("image/png");
  g_autoptr (GstSample) png =
      gst_video_convert_sample (picture, caps, GST_CLOCK_TIME_NONE, error);
  gpointer data;
  gsize size;

  if (!png)
    return FALSE;
  gst_buffer_extract_dup (gst_sample_get_buffer (png), 0,
      gst_buffer_get_size (gst_sample_get_buffer (png)), &data, &size);

  g_autoptr (GBytes) contents = g_bytes_new_take (data, size);
  g_autofree gchar *name = g_strdup_printf ("object-%u.png", id);

  return novelty_folder_add (folder, name, contents, error);
}

static gboolean
copy_query (const gchar *folder, const gchar *path, GError **error)
{
  g_autofree gchar *name = g_path_get_basename (path);
  gchar *data;
  gsize size;

  if (!g_file_get_contents (path, &data, &size, error))
    return FALSE;

  g_autoptr (GBytes) contents = g_bytes_new_take (data, size);

  return novelty_folder_add (folder, name, contents, error);
}

gboolean
bandit_map_save (const gchar *folder, const NoveltySearch *search,
    const GPtrArray *paths, const GPtrArray *pictures, GError **error)
{
  for (guint i = 0; i < paths->len; i++)
    if (novelty_search_query (search, i)->verdict !=
            GST_NOVELTY_VERDICT_ABSENT &&
        !copy_query (folder, paths->pdata[i], error))
      return FALSE;
  for (guint i = 0; i < pictures->len; i++)
    if (novelty_search_arm (search, i)->appeared && pictures->pdata[i] &&
        !save_picture (folder, pictures->pdata[i], i + 1, error))
      return FALSE;
  return TRUE;
}
