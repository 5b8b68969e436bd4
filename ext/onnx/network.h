/* SPDX-License-Identifier: LGPL-2.1-or-later */

/* An ONNX network that takes one picture, run by ONNX Runtime on the CPU. */

#pragma once

#include <gst/gst.h>

typedef struct _NoveltyNetwork NoveltyNetwork;

/* RGB rows with no padding. */
typedef struct
{
  const guint8 *rgb;
  gint width, height;
} NoveltyImage;

/* An output of the network: @length planes of @columns x @rows finite numbers.
 * An output that is one vector has one column and one row. */
typedef struct
{
  gint length, columns, rows;
  gfloat *values;
} NoveltyFeatures;

void novelty_features_clear (NoveltyFeatures *features);

/* @name is in the catalogue, or is the path of a file. */
NoveltyNetwork *novelty_network_open (
    const gchar *name, guint threads, GError **error);
void novelty_network_free (NoveltyNetwork *self);

/* The start of the file's SHA-256, which names it wherever it is kept. */
const gchar *novelty_network_get_identity (const NoveltyNetwork *self);

/* A positive number in the file's metadata, or else @otherwise. */
gint novelty_network_get_hint (
    const NoveltyNetwork *self, const gchar *key, gint otherwise);

gboolean novelty_network_has_output (
    const NoveltyNetwork *self, const gchar *name);

/* Changes each side that the network has fixed to that. */
void novelty_network_fit_size (
    const NoveltyNetwork *self, gint *width, gint *height);

/* Computes @output, or the first if that is NULL. Any thread may call it. */
gboolean novelty_network_run (NoveltyNetwork *self, const NoveltyImage *input,
    const gchar *output, NoveltyFeatures *features, GError **error);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (NoveltyNetwork, novelty_network_free)
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC (NoveltyFeatures, novelty_features_clear)
