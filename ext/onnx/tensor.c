/* SPDX-License-Identifier: LGPL-2.1-or-later */

#include "tensor.h"

#include <math.h>

/* A class token and registers may come before those of the patches. */
#define MAX_EXTRA_TOKENS 8
#define MAX_PATCH 64

void
novelty_features_clear (NoveltyFeatures *features)
{
  g_clear_pointer (&features->values, g_free);
}

gfloat *
novelty_tensor_from_image (const NoveltyImage *image)
{
  static const gfloat means[] = { 0.485f, 0.456f, 0.406f },
                      deviations[] = { 0.229f, 0.224f, 0.225f };
  gsize pixels = (gsize) image->width * image->height;
  gfloat *planes = g_new (gfloat, 3 * pixels);

  for (gsize c = 0; c < 3; c++)
    for (gsize i = 0; i < pixels; i++)
      planes[c * pixels + i] =
          ((gfloat) image->rgb[3 * i + c] / 255 - means[c]) / deviations[c];
  return planes;
}

static gboolean
find_patches (gint64 tokens, const NoveltyImage *input, NoveltyFeatures *grid)
{
  for (gint patch = 1; patch <= MAX_PATCH; patch++) {
    grid->columns = input->width / patch;
    grid->rows = input->height / patch;

    gint64 extra = tokens - (gint64) grid->columns * grid->rows;

    if (extra >= 0)
      return extra <= MAX_EXTRA_TOKENS && extra < tokens;
  }
  return FALSE;
}

static gboolean
find_layout (const NoveltyTensor *tensor, const NoveltyImage *input,
    NoveltyFeatures *features)
{
  const gint64 *shape = tensor->shape;

  if (tensor->rank < 2 || tensor->rank > 4 || shape[0] != 1)
    return FALSE;
  for (gsize i = 1; i < tensor->rank; i++)
    if (shape[i] < 1 || shape[i] > G_MAXINT)
      return FALSE;

  features->length = (gint) shape[tensor->rank == 3 ? 2 : 1];
  features->rows = tensor->rank == 4 ? (gint) shape[2] : 1;
  features->columns = tensor->rank == 4 ? (gint) shape[3] : 1;
  return tensor->rank != 3 || find_patches (shape[1], input, features);
}

gboolean
novelty_tensor_to_features (const NoveltyTensor *tensor,
    const NoveltyImage *input, NoveltyFeatures *features, GError **error)
{
  if (!find_layout (tensor, input, features)) {
    g_set_error_literal (error, GST_LIBRARY_ERROR, GST_LIBRARY_ERROR_SETTINGS,
        "The network's output must be 1 x channels, 1 x channels x height x "
        "width, or 1 x tokens x channels with a token for each patch.");
    return FALSE;
  }

  gsize cells = (gsize) features->columns * features->rows,
        length = features->length;
  gboolean tokens = tensor->rank == 3, finite = TRUE;
  const gfloat *from =
      tensor->values + (tokens ? (tensor->shape[1] - cells) * length : 0);

  features->values = g_new (gfloat, length * cells);
  for (gsize c = 0; c < length; c++) {
    for (gsize i = 0; i < cells; i++) {
      gfloat value = from[tokens ? i * length + c : c * cells + i];

      features->values[c * cells + i] = value;
      finite &= isfinite (value) != 0;
    }
  }
  if (!finite)
    g_set_error_literal (error, GST_LIBRARY_ERROR, GST_LIBRARY_ERROR_FAILED,
        "The network gave a value that is not a finite number.");
  return finite;
}
