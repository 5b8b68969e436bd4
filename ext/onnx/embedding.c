/* SPDX-License-Identifier: LGPL-2.1-or-later */

#include "embedding.h"

#define DEFAULT_SIDE 224

typedef struct
{
  GstNoveltyDescriber describer;
  NoveltyNetwork *network;
  gchar *output;
} Embedding;

static gboolean
run (const Embedding *self, const guint8 *rgb, NoveltyFeatures *features,
    GError **error)
{
  gint side = (gint) self->describer.side;

  return novelty_network_run (self->network, &(NoveltyImage){ rgb, side, side },
      self->output, features, error);
}

static gboolean
describe (gpointer data, const guint8 *rgb, gfloat *values, GError **error)
{
  const Embedding *self = data;
  g_auto (NoveltyFeatures) features = { 0 };

  if (!run (self, rgb, &features, error))
    return FALSE;

  gsize cells = (gsize) features.columns * features.rows;

  for (gsize c = 0; c < MIN (self->describer.length, (guint) features.length);
       c++) {
    values[c] = 0;
    for (gsize i = 0; i < cells; i++)
      values[c] += features.values[c * cells + i] / (gfloat) cells;
  }
  return TRUE;
}

GstNoveltyDescriber *
novelty_embedding_new (
    NoveltyNetwork *network, const gchar *output, gint size, GError **error)
{
  gint side = size ? size : DEFAULT_SIDE;

  novelty_network_fit_size (network, &side, &side);

  Embedding *self = g_new (Embedding, 1);
  g_autofree guint8 *black = g_malloc0 ((gsize) 3 * side * side);
  g_auto (NoveltyFeatures) features = { 0 };
  g_autofree gchar *signature = g_strdup_printf (
      "cnnembed regions=candidates network=%s output=%s size=%d",
      novelty_network_get_identity (network), output ? output : "", side);

  *self = (Embedding){ .network = network,
    .output = g_strdup (output),
    .describer = { .signature = g_intern_string (signature),
        .layout = GST_NOVELTY_LAYOUT_CANDIDATES,
        .side = side,
        .describe = describe,
        .user_data = self } };
  /* Only a run tells how long the output is. */
  if (!run (self, black, &features, error)) {
    novelty_embedding_free (&self->describer);
    return NULL;
  }
  self->describer.length = features.length;
  return &self->describer;
}

void
novelty_embedding_free (GstNoveltyDescriber *describer)
{
  Embedding *self = describer->user_data;

  g_free (self->output);
  g_free (self);
}
