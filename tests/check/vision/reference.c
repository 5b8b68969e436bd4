/* SPDX-License-Identifier: LGPL-2.1-or-later */

#include "reference.h"

#include <complex.h>
#include <math.h>

#define SCALES 4

Map *
map_new (gint width, gint height)
{
  Map *map = g_malloc0 (sizeof (Map) + sizeof (gdouble) * width * height);

  map->width = width;
  map->height = height;
  return map;
}

Map *
map_from_bytes (const guint8 *bytes, gint width, gint height)
{
  Map *map = map_new (width, height);

  FOR_EACH_PIXEL (map, x, y)
    PIXEL (map, x, y) = bytes[y * width + x];
  return map;
}

gdouble
map_max (const Map *map)
{
  gdouble max = -INFINITY;

  FOR_EACH_PIXEL (map, x, y)
    max = fmax (max, PIXEL (map, x, y));
  return max;
}

static gdouble
covariance (const Map *a, const Map *b)
{
  gdouble n = a->width * a->height, sum_a = 0, sum_b = 0, sum_ab = 0;

  FOR_EACH_PIXEL (a, x, y) {
    sum_a += PIXEL (a, x, y);
    sum_b += PIXEL (b, x, y);
    sum_ab += PIXEL (a, x, y) * PIXEL (b, x, y);
  }
  return sum_ab / n - sum_a * sum_b / (n * n);
}

gdouble
map_correlation (const Map *a, const Map *b)
{
  return covariance (a, b) / sqrt (covariance (a, a) * covariance (b, b));
}

/* The edges go on for ever. */
static gdouble
sample (const Map *map, gint x, gint y)
{
  return PIXEL (
      map, CLAMP (x, 0, map->width - 1), CLAMP (y, 0, map->height - 1));
}

static gdouble
overlap (gint sample_at, gdouble centre, gdouble size)
{
  return fmin (sample_at + 1, centre + size / 2) -
      fmax (sample_at, centre - size / 2);
}

/* The mean of a box no smaller than a sample, which interpolates linearly. */
static gdouble
box_mean (const Map *map, gdouble x, gdouble y, gdouble width, gdouble height)
{
  gdouble sum = 0;

  width = fmax (width, 1);
  height = fmax (height, 1);
  for (gint j = (gint) floor (y - height / 2); j < y + height / 2; j++)
    for (gint i = (gint) floor (x - width / 2); i < x + width / 2; i++)
      sum +=
          sample (map, i, j) * overlap (i, x, width) * overlap (j, y, height);
  return sum / (width * height);
}

/* From 0 to 255, or round 0 for chroma. */
static Map *
shrink_component (const GstVideoFrame *frame, gint c, gint width, gint height)
{
  const GstVideoInfo *info = &frame->info;
  gboolean chroma = c > 0 && GST_VIDEO_INFO_IS_YUV (info);
  gboolean full = info->colorimetry.range != GST_VIDEO_COLOR_RANGE_16_235;
  gdouble zero = chroma ? 128 : full ? 0 : 16;
  gdouble span = full ? 255 : chroma ? 224 : 219;
  gdouble across = 1 << info->finfo->w_sub[c],
          down = 1 << info->finfo->h_sub[c];
  gdouble left = info->chroma_site & GST_VIDEO_CHROMA_SITE_H_COSITED
      ? (across - 1) / 2
      : 0;
  gdouble top =
      info->chroma_site & GST_VIDEO_CHROMA_SITE_V_COSITED ? (down - 1) / 2 : 0;
  gdouble w = (gdouble) info->width / width,
          h = (gdouble) info->height / height;
  const guint8 *bytes = GST_VIDEO_FRAME_COMP_DATA (frame, c);
  g_autoptr (Map) source = map_new (GST_VIDEO_FRAME_COMP_WIDTH (frame, c),
      GST_VIDEO_FRAME_COMP_HEIGHT (frame, c));
  Map *shrunk = map_new (width, height);

  FOR_EACH_PIXEL (source, x, y)
    PIXEL (source, x, y) = 255 / span *
        (bytes[y * GST_VIDEO_FRAME_COMP_STRIDE (frame, c) +
             x * GST_VIDEO_FRAME_COMP_PSTRIDE (frame, c)] -
            zero);
  FOR_EACH_PIXEL (shrunk, x, y)
    PIXEL (shrunk, x, y) = box_mean (source, ((x + 0.5) * w + left) / across,
        ((y + 0.5) * h + top) / down, w / across, h / down);
  return shrunk;
}

void
reference_shrink (
    Map *rgb[3], const GstVideoFrame *frame, gint width, gint height)
{
  gdouble kr, kb;

  for (gint c = 0; c < 3; c++)
    rgb[c] = shrink_component (
        frame, GST_VIDEO_INFO_IS_GRAY (&frame->info) ? 0 : c, width, height);

  if (GST_VIDEO_INFO_IS_YUV (&frame->info)) {
    gst_video_color_matrix_get_Kr_Kb (frame->info.colorimetry.matrix, &kr, &kb);
    FOR_EACH_PIXEL (rgb[0], x, y) {
      gdouble luma = PIXEL (rgb[0], x, y);
      gdouble b = luma + 2 * (1 - kb) * PIXEL (rgb[1], x, y);
      gdouble r = luma + 2 * (1 - kr) * PIXEL (rgb[2], x, y);

      PIXEL (rgb[0], x, y) = r;
      PIXEL (rgb[1], x, y) = (luma - kr * r - kb * b) / (1 - kr - kb);
      PIXEL (rgb[2], x, y) = b;
    }
  }
  for (gint c = 0; c < 3; c++)
    FOR_EACH_PIXEL (rgb[c], x, y)
      PIXEL (rgb[c], x, y) = CLAMP (PIXEL (rgb[c], x, y), 0, 255);
}

void
reference_channels (
    Map *channels[REFERENCE_CHANNELS], const NoveltyPicture *picture)
{
  guint8 *const *rgb = picture->rgb;
  gint area = picture->width * picture->height;

  for (gint c = 0; c < REFERENCE_CHANNELS; c++)
    channels[c] = map_new (picture->width, picture->height);

  gdouble *intensity = channels[REFERENCE_I]->values;

  for (gint i = 0; i < area; i++)
    intensity[i] = (rgb[0][i] + rgb[1][i] + rgb[2][i]) / 3.0;

  gdouble dark = map_max (channels[REFERENCE_I]) / 10 + 1e-9;

  for (gint i = 0; i < area; i++) {
    if (intensity[i] < dark)
      continue;

    gdouble r = rgb[0][i] / intensity[i], g = rgb[1][i] / intensity[i];
    gdouble b = rgb[2][i] / intensity[i];

    channels[REFERENCE_R]->values[i] = fmax (r - (g + b) / 2, 0);
    channels[REFERENCE_G]->values[i] = fmax (g - (r + b) / 2, 0);
    channels[REFERENCE_B]->values[i] = fmax (b - (r + g) / 2, 0);
    channels[REFERENCE_Y]->values[i] =
        fmax ((r + g) / 2 - fabs (r - g) / 2 - b, 0);
  }
}

Map *
reference_reduce (const Map *fine)
{
  static const gdouble binomial[] = { 1 / 8., 3 / 8., 3 / 8., 1 / 8. };
  Map *coarse = map_new (fine->width / 2, fine->height / 2);

  FOR_EACH_PIXEL (coarse, x, y)
    for (gint j = 0; j < 4; j++)
      for (gint i = 0; i < 4; i++)
        PIXEL (coarse, x, y) += binomial[i] * binomial[j] *
            sample (fine, 2 * x - 1 + i, 2 * y - 1 + j);
  return coarse;
}

Map *
reference_gabor (const Map *intensity, gdouble theta)
{
  const gdouble sigma = 2, wavelength = 4;
  Map *energy = map_new (intensity->width, intensity->height);
  complex double kernel[9][9];
  gdouble volume = 0;

  for (gint j = -4; j <= 4; j++) {
    for (gint i = -4; i <= 4; i++) {
      gdouble envelope = exp (-(i * i + j * j) / (2 * sigma * sigma));
      gdouble distance = i * cos (theta) + j * sin (theta);

      kernel[j + 4][i + 4] =
          envelope * cexp (2 * G_PI * I * distance / wavelength);
      volume += envelope;
    }
  }
  FOR_EACH_PIXEL (energy, x, y) {
    complex double sum = 0;

    for (gint j = -4; j <= 4; j++)
      for (gint i = -4; i <= 4; i++)
        sum += kernel[j + 4][i + 4] * sample (intensity, x + i, y + j);
    PIXEL (energy, x, y) = cabs (sum) / volume;
  }
  return energy;
}

Map *
reference_centre_surround (const Map *centre, const Map *surround)
{
  Map *feature = map_new (centre->width, centre->height);

  FOR_EACH_PIXEL (feature, x, y)
    PIXEL (feature, x, y) = fabs (PIXEL (centre, x, y) -
        box_mean (surround, (x + 0.5) / 4, (y + 0.5) / 4, 1, 1));
  return feature;
}

/* Of equal neighbours, the first in reading order is the maximum. */
static gboolean
is_local_maximum (const Map *map, gint x, gint y)
{
  for (gint j = MAX (y - 1, 0); j <= MIN (y + 1, map->height - 1); j++) {
    for (gint i = MAX (x - 1, 0); i <= MIN (x + 1, map->width - 1); i++) {
      gdouble lead = PIXEL (map, x, y) - PIXEL (map, i, j);
      gboolean earlier = j < y || (j == y && i < x);

      if (fabs (lead) < 1e-12 ? earlier : lead < 0)
        return FALSE;
    }
  }
  return TRUE;
}

gdouble
reference_weight (const Map *map)
{
  gdouble max = map_max (map), sum = 0;
  gint count = 0;

  FOR_EACH_PIXEL (map, x, y) {
    if (PIXEL (map, x, y) > max / 10 && is_local_maximum (map, x, y)) {
      sum += PIXEL (map, x, y) / max;
      count++;
    }
  }
  return pow (1 - (count > 1 ? (sum - 1) / (count - 1) : 0), 2);
}

/* Adds N (@map), brought to the scale of @sum. */
static void
add_normalised (Map *sum, const Map *map)
{
  g_autoptr (Map) reduced =
      map->width > sum->width ? reference_reduce (map) : NULL;
  gdouble max = map_max (map);
  gdouble factor = max > 1e-9 ? reference_weight (map) / max : 0;

  FOR_EACH_PIXEL (sum, x, y)
    PIXEL (sum, x, y) += factor * PIXEL (reduced ? reduced : map, x, y);
}

/* Adds the feature maps of a pyramid, and frees it. */
static void
add_features (Map *sum, Map *pyramid[SCALES])
{
  for (gint c = 0; c <= 1; c++) {
    g_autoptr (Map) feature =
        reference_centre_surround (pyramid[c], pyramid[c + 2]);

    add_normalised (sum, feature);
  }
  for (gint scale = 0; scale < SCALES; scale++)
    g_free (pyramid[scale]);
}

static void
add_opponents (Map *sum, Map *pyramid[SCALES], Map *opponent[SCALES])
{
  for (gint scale = 0; scale < SCALES; scale++) {
    FOR_EACH_PIXEL (pyramid[scale], x, y)
      PIXEL (pyramid[scale], x, y) -= PIXEL (opponent[scale], x, y);
    g_free (opponent[scale]);
  }
  add_features (sum, pyramid);
}

Map *
reference_saliency (const NoveltyPicture *picture)
{
  gint width = picture->width / 2, height = picture->height / 2;
  g_autoptr (Map) intensity = map_new (width, height);
  g_autoptr (Map) colour = map_new (width, height);
  g_autoptr (Map) orientation = map_new (width, height);
  Map *saliency = map_new (width, height);
  Map *channels[REFERENCE_CHANNELS], *pyramids[REFERENCE_CHANNELS][SCALES];

  reference_channels (channels, picture);
  for (gint c = 0; c < REFERENCE_CHANNELS; c++)
    for (gint scale = 0; scale < SCALES; scale++)
      pyramids[c][scale] =
          scale ? reference_reduce (pyramids[c][scale - 1]) : channels[c];

  for (gint angle = 0; angle < 4; angle++) {
    g_autoptr (Map) one_angle = map_new (width, height);
    Map *gabor[SCALES];

    for (gint scale = 0; scale < SCALES; scale++)
      gabor[scale] =
          reference_gabor (pyramids[REFERENCE_I][scale], angle * G_PI / 4);
    add_features (one_angle, gabor);
    add_normalised (orientation, one_angle);
  }
  add_features (intensity, pyramids[REFERENCE_I]);
  add_opponents (colour, pyramids[REFERENCE_R], pyramids[REFERENCE_G]);
  add_opponents (colour, pyramids[REFERENCE_B], pyramids[REFERENCE_Y]);

  add_normalised (saliency, intensity);
  add_normalised (saliency, colour);
  add_normalised (saliency, orientation);
  return saliency;
}

void
reference_histogram (gdouble bins[NOVELTY_HUE_BINS],
    const NoveltyPicture *picture, const NoveltyPatch *patch)
{
  const gdouble theta = G_PI / NOVELTY_HUE_BINS;
  gdouble total = 0;

  for (gint m = 0; m < NOVELTY_HUE_BINS; m++)
    bins[m] = 0;
  FOR_EACH_PIXEL (patch, x, y) {
    gint at = (patch->y + y) * picture->width + patch->x + x;
    gdouble r = picture->rgb[0][at], g = picture->rgb[1][at];
    gdouble b = picture->rgb[2][at], intensity = (r + g + b) / 3;
    gdouble saturation =
        intensity > 0 ? 1 - fmin (r, fmin (g, b)) / intensity : 0;
    gdouble hue = atan2 (sqrt (3) * (g - b), 2 * r - g - b);

    for (gint m = 0; m < NOVELTY_HUE_BINS; m++) {
      gdouble offset =
          remainder (hue - (NOVELTY_HUE_BINS - 2 * m) * theta, 2 * G_PI);

      if (-theta < offset && offset <= theta)
        bins[m] += saturation;
    }
    total += saturation;
  }
  for (gint m = 0; m < NOVELTY_HUE_BINS; m++)
    bins[m] = total > 0 ? bins[m] / total : 1.0 / NOVELTY_HUE_BINS;
}
