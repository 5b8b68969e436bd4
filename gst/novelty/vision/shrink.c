/* SPDX-License-Identifier: LGPL-2.1-or-later */

/* Each band of the picture is summed down the frame first, where a plane is
 * just bytes whatever its format, then along it, one component at a time. Only
 * the averages are converted to RGB. */

#include "shrink.h"
#include "resample.h"
#include "visionorc.h"

#include <math.h>

G_STATIC_ASSERT (NOVELTY_PICTURE_STEP % NOVELTY_BAND == 0);

/* The most that the weights of 8-bit rows can add up to in 16 bits. */
#define ROW_TOTAL 256
/* Shapes beyond 1:2 upright and 16 rows flat are stretched to fit. */
#define TALLEST 2
#define MIN_HEIGHT 16

/* The fixed-point units of novelty_orc_mix(). */
#define AVERAGE_ONE 128
#define FACTOR_ONE 8192
#define OFFSET_ONE 16

typedef struct
{
  NoveltyTaps *down, *along;
  guint16 *average;
} Component;

typedef struct
{
  gint factors[3], offset;
} Mix;

struct _NoveltyShrink
{
  const GstVideoFormatInfo *format;
  gint width, height, n_components;
  Component components[3];
  gint row_bytes[GST_VIDEO_MAX_PLANES];
  Mix mixes[3];
  guint16 *rows, *band;
  guint8 *mixed;
};

gint
novelty_shrink_height (const GstVideoInfo *info, gint width)
{
  gdouble height = (gdouble) width * info->height * info->par_d /
      ((gdouble) info->width * info->par_n);
  gint steps = (gint) lround (
      CLAMP (height, MIN_HEIGHT, TALLEST * width) / NOVELTY_PICTURE_STEP);
  gint fewest = (info->height - 1) / (ROW_TOTAL * NOVELTY_PICTURE_STEP) + 1;

  return MAX (steps, fewest) * NOVELTY_PICTURE_STEP;
}

static NoveltyAxis
make_axis (gint pixels, guint subsampling, gboolean cosited, gint outputs)
{
  gdouble scale = 1.0 / (1 << subsampling);

  return (NoveltyAxis){
    .samples = GST_VIDEO_SUB_SCALE (subsampling, pixels),
    .outputs = outputs,
    .start = cosited ? (1 - scale) / 2 : 0,
    .step = pixels * scale / outputs,
  };
}

static void
plan_component (NoveltyShrink *self, const GstVideoInfo *info, gint index)
{
  const GstVideoFormatInfo *format = info->finfo;
  NoveltyAxis down = make_axis (info->height, format->h_sub[index],
      info->chroma_site & GST_VIDEO_CHROMA_SITE_V_COSITED, self->height);
  NoveltyAxis along = make_axis (info->width, format->w_sub[index],
      info->chroma_site & GST_VIDEO_CHROMA_SITE_H_COSITED, self->width);
  gint *row_bytes = &self->row_bytes[format->plane[index]];
  gint last_byte = (gint) format->poffset[index] +
      (along.samples - 1) * format->pixel_stride[index];

  *row_bytes = MAX (*row_bytes, last_byte + 1);
  self->components[index] = (Component){
    .down = novelty_taps_new (&down, ROW_TOTAL, TRUE),
    .along = novelty_taps_new (&along, G_MAXUINT16, FALSE),
    .average = g_new (guint16, (gsize) self->width * NOVELTY_BAND),
  };
}

/* From components that span 0..1, or -0.5..0.5 for chroma, to R, G and B. */
static void
find_matrix (const GstVideoInfo *info, gdouble matrix[3][3])
{
  gdouble kr, kb;

  for (gint i = 0; i < 3; i++)
    matrix[i][GST_VIDEO_INFO_IS_RGB (info) ? i : 0] = 1;
  if (!GST_VIDEO_INFO_IS_YUV (info))
    return;

  if (!gst_video_color_matrix_get_Kr_Kb (info->colorimetry.matrix, &kr, &kb))
    gst_video_color_matrix_get_Kr_Kb (GST_VIDEO_COLOR_MATRIX_BT601, &kr, &kb);
  matrix[0][2] = 2 * (1 - kr);
  matrix[2][1] = 2 * (1 - kb);
  matrix[1][1] = -matrix[2][1] * kb / (1 - kr - kb);
  matrix[1][2] = -matrix[0][2] * kr / (1 - kr - kb);
}

static void
plan_mixes (NoveltyShrink *self, const GstVideoInfo *info)
{
  gint zero[GST_VIDEO_MAX_COMPONENTS], span[GST_VIDEO_MAX_COMPONENTS];
  gdouble matrix[3][3] = { 0 };

  find_matrix (info, matrix);
  gst_video_color_range_offsets (
      info->colorimetry.range, info->finfo, zero, span);
  for (gint i = 0; i < 3; i++) {
    gdouble offset = 0.5;

    for (gint j = 0; j < self->n_components; j++) {
      gdouble factor = matrix[i][j] * 255 / span[j];

      self->mixes[i].factors[j] = (gint) lround (factor * FACTOR_ONE);
      offset -= factor * zero[j];
    }
    /* One more makes up for the products, which are rounded down. */
    self->mixes[i].offset = (gint) lround (offset * OFFSET_ONE) + 1;
  }
}

NoveltyShrink *
novelty_shrink_new (const GstVideoInfo *info, gint width)
{
  NoveltyShrink *self = g_new0 (NoveltyShrink, 1);

  self->format = info->finfo;
  self->width = width;
  self->height = novelty_shrink_height (info, width);
  self->n_components = MIN (GST_VIDEO_INFO_N_COMPONENTS (info), 3);
  for (gint i = 0; i < self->n_components; i++)
    plan_component (self, info, i);
  plan_mixes (self, info);

  /* No plane has longer rows than the first, or than a pair of chroma. */
  gsize longest = MAX (self->row_bytes[0], self->row_bytes[1]);

  self->rows = g_new (guint16, longest * NOVELTY_BAND);
  self->band = g_new (guint16, longest * NOVELTY_BAND);
  self->mixed = g_new (guint8, (gsize) width * NOVELTY_BAND);
  return self;
}

void
novelty_shrink_free (NoveltyShrink *self)
{
  for (gint i = 0; i < self->n_components; i++) {
    g_free (self->components[i].down);
    g_free (self->components[i].along);
    g_free (self->components[i].average);
  }
  g_free (self->rows);
  g_free (self->band);
  g_free (self->mixed);
  g_free (self);
}

static void
sum_down (NoveltyShrink *self, const GstVideoFrame *frame, guint plane,
    const NoveltyTaps *taps)
{
  gint length = self->row_bytes[plane];

  for (gsize y = 0; y < NOVELTY_BAND; y++)
    novelty_sum_rows (self->rows + y * length,
        GST_VIDEO_FRAME_PLANE_DATA (frame, plane),
        GST_VIDEO_FRAME_PLANE_STRIDE (frame, plane), &taps[y], length);
  novelty_band_from_rows (self->band, self->rows, length);
}

static void
average_band (NoveltyShrink *self, const GstVideoFrame *frame, gint top)
{
  const GstVideoFormatInfo *format = self->format;

  for (gint i = 0; i < self->n_components; i++) {
    const Component *component = &self->components[i];
    guint gain = (AVERAGE_ONE << 16) / component->down->total;

    if (i == 0 || format->plane[i] != format->plane[i - 1])
      sum_down (self, frame, format->plane[i], component->down + top);
    novelty_sum_columns (component->average,
        self->band + (gsize) format->poffset[i] * NOVELTY_BAND,
        format->pixel_stride[i], component->along, MIN (gain, G_MAXUINT16),
        self->width);
  }
}

static void
convert_band (NoveltyShrink *self, NoveltyPicture *picture, gint top)
{
  const guint16 *averages[3];

  for (gint i = 0; i < 3; i++)
    averages[i] = self->components[i % self->n_components].average;
  for (gint i = 0; i < 3; i++) {
    const Mix *mix = &self->mixes[i];

    novelty_orc_mix (self->mixed, averages[0], averages[1], averages[2],
        mix->factors[0], mix->factors[1], mix->factors[2], mix->offset,
        self->width * NOVELTY_BAND);
    novelty_band_to_rows (
        picture->rgb[i] + (gsize) top * self->width, self->mixed, self->width);
  }
}

void
novelty_shrink_run (
    NoveltyShrink *self, const GstVideoFrame *frame, NoveltyPicture *picture)
{
  for (gint top = 0; top < self->height; top += NOVELTY_BAND) {
    average_band (self, frame, top);
    convert_band (self, picture, top);
  }
}
