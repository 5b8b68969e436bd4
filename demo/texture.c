/* SPDX-License-Identifier: LGPL-2.1-or-later */

#include "texture.h"

#define TEXELS_PER_METRE 128

static Colour *
halve (const Colour *fine, gint width, gint height)
{
  Colour *coarse = g_new (Colour, (gsize) (width / 2) * (height / 2));

  for (gint y = 0; y < height / 2; y++)
    for (gint x = 0; x < width / 2; x++) {
      const Colour *four = &fine[2 * y * width + 2 * x];

      coarse[y * (width / 2) + x] =
          (four[0] + four[1] + four[width] + four[width + 1]) / 4;
    }
  return coarse;
}

void
texture_init (
    Texture *texture, float width, float height, Paint paint, guint32 seed)
{
  gint columns = texture->width = (gint) (width * TEXELS_PER_METRE);
  gint rows = texture->height = (gint) (height * TEXELS_PER_METRE);

  texture->levels[0] = g_new (Colour, (gsize) columns * rows);
  for (gint y = 0; y < rows; y++)
    for (gint x = 0; x < columns; x++)
      texture->levels[0][y * columns + x] = paint (
          seed, (x + 0.5f) / TEXELS_PER_METRE, (y + 0.5f) / TEXELS_PER_METRE);
  for (gint i = 0; i + 1 < TEXTURE_LEVELS; i++)
    texture->levels[i + 1] =
        halve (texture->levels[i], columns >> i, rows >> i);
}

void
texture_clear (Texture *texture)
{
  for (gint i = 0; i < TEXTURE_LEVELS; i++)
    g_free (texture->levels[i]);
}

gint
texture_level_for (float footprint)
{
  gint level = (gint) lroundf (log2f (footprint * TEXELS_PER_METRE));

  return CLAMP (level, 0, TEXTURE_LEVELS - 1);
}

Colour
texture_sample (const Texture *texture, gint level, float x, float y)
{
  gint width = texture->width >> level, height = texture->height >> level;
  float scale = TEXELS_PER_METRE >> level;
  float u = CLAMP (x * scale - 0.5f, 0, width - 1.01f);
  float v = CLAMP (y * scale - 0.5f, 0, height - 1.01f);
  gint column = (gint) u, row = (gint) v;
  const Colour *four = &texture->levels[level][row * width + column];

  return blend (blend (four[0], four[1], u - column),
      blend (four[width], four[width + 1], u - column), v - row);
}
