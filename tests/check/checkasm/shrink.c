/* SPDX-License-Identifier: LGPL-2.1-or-later */

#include "checkasm.h"
#include "vision/reference.h"
#include "vision/resample.h"
#include "vision/scenes.h"
#include "vision/shrink.h"

#define BAND NOVELTY_BAND

/* Shrinks anything up to 40 times, or enlarges it. */
static NoveltyAxis
make_axis (Trial *trial, gint outputs, gint typical)
{
  gint samples = trial_size (trial, 1, 40 * outputs, typical);

  return (NoveltyAxis){ samples, outputs, 0, (gdouble) samples / outputs };
}

static guint16 *
make_words (Trial *trial, gsize length)
{
  guint16 *words = g_new (guint16, length);

  for (gsize i = 0; i < length; i++)
    words[i] = trial_sample (trial, G_MAXUINT16);
  return words;
}

static void
check_sum_rows (Trial *trial)
{
  gint length = trial_size (trial, 1, 300, 1920);
  gssize stride = length + trial_size (trial, 0, 9, 0);
  NoveltyAxis axis = make_axis (trial, 3, 37);
  g_autofree NoveltyTaps *taps = novelty_taps_new (&axis, 256, TRUE);
  g_autofree guint8 *plane = g_malloc (stride * axis.samples);
  g_autofree guint16 *sum = g_new (guint16, length);
  const NoveltyTaps *middle = &taps[1];

  trial_fill (trial, plane, stride * axis.samples);
  TRIAL_RUN (trial)
    novelty_sum_rows (sum, plane, stride, middle, length);
  for (gint x = 0; x < length; x++) {
    gint expected = 0;

    for (gint i = 0; i < middle->count; i++)
      expected += middle->weights[i] * plane[(middle->first + i) * stride + x];
    trial_expect (trial, sum[x], expected, 0);
  }
}

static void
check_band_from_rows (Trial *trial)
{
  gint length = trial_size (trial, 1, 300, 1920);
  g_autofree guint16 *rows = make_words (trial, (gsize) length * BAND);
  g_autofree guint16 *band = g_new (guint16, (gsize) length * BAND);

  TRIAL_RUN (trial)
    novelty_band_from_rows (band, rows, length);
  for (gint i = 0; i < length * BAND; i++)
    trial_expect (trial, band[i], rows[i % BAND * length + i / BAND], 0);
}

static void
check_sum_columns (Trial *trial)
{
  gint length = trial_size (trial, 1, 50, 160);
  gint step = trial_size (trial, 1, 4, 1);
  guint16 gain = trial_size (trial, 32768, 65535, 32768);
  NoveltyAxis axis = make_axis (trial, length, 1920);
  g_autofree NoveltyTaps *taps = novelty_taps_new (&axis, G_MAXUINT16, FALSE);
  g_autofree guint16 *band =
      make_words (trial, (gsize) axis.samples * step * BAND);
  g_autofree guint16 *sum = g_new (guint16, (gsize) length * BAND);

  TRIAL_RUN (trial)
    novelty_sum_columns (sum, band, step, taps, gain, length);
  for (gint i = 0; i < length * BAND; i++) {
    const NoveltyTaps *column = &taps[i / BAND];
    gdouble expected = 0;

    for (gint j = 0; j < column->count; j++)
      expected += column->weights[j] / 65536.0 *
          band[(column->first + j) * step * BAND + i % BAND];
    trial_expect (trial, sum[i], expected * gain / 65536, column->count + 1);
  }
}

static void
check_band_to_rows (Trial *trial)
{
  gint length = trial_size (trial, 1, 300, 160);
  g_autofree guint8 *band = g_malloc_n (length, BAND);
  g_autofree guint8 *rows = g_malloc_n (length, BAND);

  trial_fill (trial, band, (gsize) length * BAND);
  TRIAL_RUN (trial)
    novelty_band_to_rows (rows, band, length);
  for (gint i = 0; i < length * BAND; i++)
    trial_expect (trial, rows[i % BAND * length + i / BAND], band[i], 0);
}

/* The whole shrink, which also covers novelty_orc_mix(). */
static void
check_shrink (Trial *trial)
{
  g_autoptr (GArray) formats = scene_formats ();
  gint index = trial_size (trial, 0, (gint) formats->len - 1, 0);
  gint width = trial_size (trial, 1, 300, 1920);
  gint height = trial_size (trial, 1, 200, 1080);
  gint shrunk = NOVELTY_PICTURE_STEP * trial_size (trial, 8, 11, 20);
  GstVideoInfo info;
  GstVideoFrame frame;
  Map *expected[3];

  gst_video_info_set_format (
      &info, g_array_index (formats, GstVideoFormat, index), width, height);

  guint8 *bytes = g_malloc (info.size);
  g_autoptr (GstBuffer) buffer = gst_buffer_new_wrapped (bytes, info.size);
  g_autoptr (NoveltyShrink) shrink = novelty_shrink_new (&info, shrunk);
  g_autoptr (Scene) picture =
      scene_new (shrunk, novelty_shrink_height (&info, shrunk));

  trial_fill (trial, bytes, info.size);
  if (!gst_video_frame_map (&frame, &info, buffer, GST_MAP_READ))
    g_error ("cannot map a frame");
  TRIAL_RUN (trial)
    novelty_shrink_run (shrink, &frame, picture);
  reference_shrink (expected, &frame, picture->width, picture->height);
  gst_video_frame_unmap (&frame);

  /* Rows weigh in 256ths, which shows on full-contrast noise. */
  for (gint c = 0; c < 3; c++) {
    for (gint i = 0; i < picture->width * picture->height; i++)
      trial_expect (trial, picture->rgb[c][i], expected[c]->values[i], 4);
    g_free (expected[c]);
  }
}

const Kernel shrink_kernels[] = {
  { "sum_rows", check_sum_rows },
  { "band_from_rows", check_band_from_rows },
  { "sum_columns", check_sum_columns },
  { "band_to_rows", check_band_to_rows },
  { "shrink", check_shrink },
  { NULL, NULL },
};
