/* SPDX-License-Identifier: LGPL-2.1-or-later */

#include "patches.h"

#include <gst/novelty/gstnoveltydescriber.h>
#include <math.h>
#include <string.h>

/* The pixels of input for each cell, unless the network asks for others. */
#define DEFAULT_CELL 16
#define FEWEST_ACROSS 4
#define CHANNELS 128
/* The length of a cell's vector, in steps of a byte. */
#define GAIN 150.f
#define NEUTRAL 127

struct _NoveltyPatchGrid
{
  NoveltyNetwork *network;
  gchar *output;
  gint size, cell;
};

NoveltyPatchGrid *
novelty_patch_grid_new (NoveltyNetwork *network, const gchar *output, gint size)
{
  NoveltyPatchGrid *self = g_new (NoveltyPatchGrid, 1);

  *self = (NoveltyPatchGrid){ network, g_strdup (output), size,
    novelty_network_get_hint (network, "cell", DEFAULT_CELL) };
  return self;
}

void
novelty_patch_grid_free (NoveltyPatchGrid *self)
{
  g_free (self->output);
  g_free (self);
}

/* Linear interpolation between the centres of @size samples. */
static gfloat
locate (gint index, gint count, gint size, gint *before, gint *after)
{
  gfloat at = ((gfloat) index + 0.5f) * (gfloat) size / (gfloat) count - 0.5f;

  at = CLAMP (at, 0, (gfloat) size - 1);
  *before = (gint) at;
  *after = MIN (*before + 1, size - 1);
  return at - (gfloat) *before;
}

static gfloat
blend (gfloat a, gfloat b, gfloat share)
{
  return a + share * (b - a);
}

/* A count sketch: it keeps distances, on average, whatever the network. */
static gfloat *
sketch (const NoveltyFeatures *features)
{
  gsize cells = (gsize) features->columns * features->rows;
  gfloat *planes = g_new0 (gfloat, CHANNELS * cells);
  g_autofree gfloat *squares = g_new0 (gfloat, cells);
  g_autoptr (GRand) signs = g_rand_new_with_seed (1);

  for (gsize c = 0; c < (gsize) features->length; c++) {
    const gfloat *from = features->values + c * cells;
    gfloat *to = planes + c % CHANNELS * cells,
           sign = g_rand_boolean (signs) ? 1 : -1;

    for (gsize i = 0; i < cells; i++) {
      to[i] += sign * from[i];
      squares[i] += from[i] * from[i];
    }
  }
  for (gsize c = 0; c < CHANNELS; c++)
    for (gsize i = 0; i < cells; i++)
      planes[c * cells + i] *= GAIN / sqrtf (squares[i] + 1e-12f);
  return planes;
}

static void
quantise (
    guint8 *bytes, gint columns, gint rows, const NoveltyFeatures *features)
{
  g_autofree gfloat *planes = sketch (features);
  gsize stride = features->columns;

  for (gsize c = 0; c < CHANNELS; c++) {
    const gfloat *plane = planes + c * stride * features->rows;

    for (gint y = 0; y < rows; y++) {
      gint top, bottom, left, right;
      gfloat down = locate (y, rows, features->rows, &top, &bottom);
      const gfloat *above = plane + top * stride,
                   *below = plane + bottom * stride;

      for (gint x = 0; x < columns; x++) {
        gfloat along = locate (x, columns, features->columns, &left, &right);
        gfloat value = blend (blend (above[left], above[right], along),
            blend (below[left], below[right], along), down);

        *bytes++ = (guint8) fminf (fmaxf (128.5f + value, 0), 255);
      }
    }
  }
}

static void
start_grid (GstNoveltyDescriptors *descriptors, gint columns, gint rows)
{
  gsize cells = (gsize) columns * rows;

  g_bytes_unref (descriptors->values);
  g_bytes_unref (descriptors->objectness);
  *descriptors = (GstNoveltyDescriptors){
    .layout = GST_NOVELTY_LAYOUT_GRID,
    .columns = columns,
    .rows = rows,
    .values = g_bytes_new (NULL, 0),
    .objectness =
        g_bytes_new_take (memset (g_malloc (cells), NEUTRAL, cells), cells),
  };
}

gboolean
novelty_patch_grid_describe (NoveltyPatchGrid *self, const GstVideoFrame *frame,
    gint columns, gint rows, GstNoveltyDescriptors *descriptors, GError **error)
{
  /* Enlarging a frame costs time and shows nothing more. */
  gint size =
      self->size ? self->size : MIN (columns * self->cell, frame->info.width);
  gint across = MAX (size / self->cell, FEWEST_ACROSS);
  gint down = MAX ((rows * across + columns / 2) / columns, 1);
  gint width = across * self->cell, height = down * self->cell;
  GstVideoRectangle whole = { 0, 0, frame->info.width, frame->info.height };
  g_auto (NoveltyFeatures) features = { 0 };

  novelty_network_fit_size (self->network, &width, &height);

  g_autofree guint8 *rgb = gst_novelty_crop (frame, &whole, width, height);

  if (!novelty_network_run (self->network,
          &(NoveltyImage){ rgb, width, height }, self->output, &features,
          error))
    return FALSE;
  if (features.columns * features.rows == 1) {
    g_set_error_literal (error, GST_LIBRARY_ERROR, GST_LIBRARY_ERROR_SETTINGS,
        "The network gives one vector for the whole picture, and a grid needs "
        "a map of features. Choose another output or a greater size.");
    return FALSE;
  }

  if (!descriptors->values || descriptors->layout != GST_NOVELTY_LAYOUT_GRID)
    start_grid (descriptors, columns, rows);

  GByteArray *planes = g_bytes_unref_to_array (descriptors->values);
  guint before = planes->len;
  g_autofree gchar *signature = g_strdup_printf (
      "%s%scnnembed regions=grid network=%s%s%s size=%d",
      before ? descriptors->signature : "", before ? " ! " : "",
      novelty_network_get_identity (self->network),
      self->output ? " output=" : "", self->output ? self->output : "", width);

  g_byte_array_set_size (planes, before + CHANNELS * columns * rows);
  quantise (planes->data + before, columns, rows, &features);
  descriptors->values = g_byte_array_free_to_bytes (planes);
  descriptors->length += CHANNELS;
  descriptors->n_learned += CHANNELS;
  descriptors->signature = g_intern_string (signature);
  return TRUE;
}
