/* SPDX-License-Identifier: LGPL-2.1-or-later */

#include "any-memory.h"
#include "model-file.h"

#include <math.h>

/* Far more than any describer gives; they keep sizes from overflowing. */
#define MAX_GRID_SIDE 1024
#define MAX_LENGTH 4096
#define MAX_GRID_BYTES (1 << 26)

NoveltyMemory *
novelty_memory_new (const NoveltyShape *shape)
{
  return shape->is_grid ? novelty_place_memory_new (shape)
                        : novelty_patch_memory_new (shape);
}

void
novelty_memory_free (NoveltyMemory *memory)
{
  memory->class->finalize (memory);
  novelty_gwr_clear (&memory->gwr);
  g_free (memory);
}

gboolean
novelty_memory_check_shape (
    const NoveltyMemory *memory, const NoveltyShape *shape, GError **error)
{
  const NoveltyShape *learnt = &memory->shape;

  if (learnt->signature != shape->signature ||
      learnt->is_grid != shape->is_grid || learnt->length != shape->length ||
      learnt->n_learned != shape->n_learned) {
    g_set_error (error, NOVELTY_MODEL_ERROR, NOVELTY_MODEL_ERROR_OTHER_SETTINGS,
        "The model was learnt with \"%s\", but this pipeline has \"%s\".",
        learnt->signature, shape->signature);
    return FALSE;
  }
  if (learnt->columns != shape->columns || learnt->rows != shape->rows) {
    g_set_error (error, NOVELTY_MODEL_ERROR, NOVELTY_MODEL_ERROR_OTHER_SETTINGS,
        "The model was learnt on video with another aspect ratio: %u x %u "
        "cells, against %u x %u here.",
        learnt->columns, learnt->rows, shape->columns, shape->rows);
    return FALSE;
  }
  return TRUE;
}

GVariant *
novelty_memory_to_variant (NoveltyMemory *memory)
{
  const NoveltyShape *shape = &memory->shape;
  GVariantDict model;

  g_variant_dict_init (&model, NULL);
  g_variant_dict_insert (&model, "shape", "(sbuuu)", shape->signature,
      shape->is_grid, shape->columns, shape->rows, shape->length);
  if (shape->n_learned)
    g_variant_dict_insert (&model, "learned-planes", "u", shape->n_learned);
  g_variant_dict_insert_value (
      &model, "nodes", novelty_gwr_to_variant (&memory->gwr));
  g_variant_dict_insert (&model, "plainness", "d", memory->plainness);
  if (memory->class->save)
    memory->class->save (memory, &model);
  return g_variant_dict_end (&model);
}

static gboolean
shape_is_sane (const NoveltyShape *shape)
{
  return shape->length >= 1 && shape->length <= MAX_LENGTH &&
      shape->n_learned <= shape->length && shape->columns <= MAX_GRID_SIDE &&
      shape->rows <= MAX_GRID_SIDE &&
      (guint64) shape->columns * shape->rows * shape->length <=
      MAX_GRID_BYTES &&
      shape->is_grid == (shape->columns && shape->rows);
}

static NoveltyMemory *
from_variant (GVariant *variant)
{
  g_autoptr (GVariantDict) model = g_variant_dict_new (variant);
  g_autoptr (GVariant) nodes = g_variant_dict_lookup_value (
      model, "nodes", G_VARIANT_TYPE (NOVELTY_GWR_VARIANT_TYPE));
  NoveltyShape shape = { 0 };

  g_variant_dict_lookup (model, "learned-planes", "u", &shape.n_learned);
  if (!nodes ||
      !g_variant_dict_lookup (model, "shape", "(&sbuuu)", &shape.signature,
          &shape.is_grid, &shape.columns, &shape.rows, &shape.length) ||
      !shape_is_sane (&shape))
    return NULL;
  shape.signature = g_intern_string (shape.signature);

  NoveltyMemory *memory = novelty_memory_new (&shape);

  g_variant_dict_lookup (model, "plainness", "d", &memory->plainness);
  if (!novelty_gwr_from_variant (&memory->gwr, nodes, memory->weights_size) ||
      memory->gwr.nodes->len == 0 || !memory->class->load (memory, model))
    g_clear_pointer (&memory, novelty_memory_free);
  return memory;
}

NoveltyMemory *
novelty_memory_read (const gchar *path, GError **error)
{
  g_autoptr (GVariant) variant = novelty_model_file_read (path, error);

  if (!variant)
    return NULL;

  NoveltyMemory *memory = from_variant (variant);

  if (!memory)
    g_set_error (error, NOVELTY_MODEL_ERROR, NOVELTY_MODEL_ERROR_DAMAGED,
        "\"%s\" is damaged: its contents make no sense.", path);
  return memory;
}

gfloat
novelty_memory_sensitivity_bias (const NoveltyMemorySettings *settings)
{
  return (gfloat) (settings->sensitivity - 0.5) * 0.6f;
}

gdouble
novelty_score (gdouble evidence)
{
  /* Its tails are long, so that scores far from the threshold stay apart. */
  return 0.5 + 0.5 * evidence / sqrt (evidence * evidence + 0.1);
}

static gint
by_falling_evidence (gconstpointer a, gconstpointer b)
{
  gfloat first = ((const NoveltyCandidate *) a)->evidence,
         second = ((const NoveltyCandidate *) b)->evidence;

  return (first < second) - (first > second);
}

void
novelty_candidates_sort (GArray *candidates)
{
  g_array_sort (candidates, by_falling_evidence);
}
