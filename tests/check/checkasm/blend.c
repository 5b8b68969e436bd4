/* SPDX-License-Identifier: LGPL-2.1-or-later */

#include "checkasm.h"

#include <math.h>
#include <string.h>

#include "blendorc.h"

static guint8 *
make_bytes (Trial *trial, gsize length)
{
  guint8 *bytes = g_malloc (length);

  trial_fill (trial, bytes, length);
  return bytes;
}

/* As the overlay calls them: one row of ink over many rows of the frame. */
static void
check_blending (Trial *trial, gboolean masked)
{
  gint width = trial_size (trial, 1, 300, 1920);
  gint height = trial_size (trial, 1, 9, 16);
  gint stride = width + trial_size (trial, 0, 9, 0);
  gint alpha = trial_sample (trial, 255);
  gsize size = (gsize) stride * height;
  g_autofree guint8 *ink = make_bytes (trial, width);
  g_autofree guint8 *mask = make_bytes (trial, (gsize) width * height);
  g_autofree guint8 *before = make_bytes (trial, size);
  g_autofree guint8 *after = g_malloc (size);

  TRIAL_RUN (trial) {
    memcpy (after, before, size);
    if (masked)
      novelty_orc_blend_masked (
          after, stride, ink, 0, mask, width, width, height);
    else
      novelty_orc_blend (
          after, stride, ink, 0, alpha, 255 - alpha, width, height);
  }
  for (gint i = 0; i < stride * height; i++) {
    gint x = i % stride, y = i / stride;
    gdouble expected = before[i];

    if (x < width)
      expected +=
          (ink[x] - expected) * (masked ? mask[y * width + x] : alpha) / 255;
    trial_expect (trial, after[i], round (expected), 0);
  }
}

static void
check_blend (Trial *trial)
{
  check_blending (trial, FALSE);
}

static void
check_blend_masked (Trial *trial)
{
  check_blending (trial, TRUE);
}

const Kernel blend_kernels[] = {
  { "blend", check_blend },
  { "blend_masked", check_blend_masked },
  { 0 },
};
