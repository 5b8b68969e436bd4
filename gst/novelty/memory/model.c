/* SPDX-License-Identifier: LGPL-2.1-or-later */

#include "model.h"

gboolean
novelty_model_attach (
    NoveltyModel *model, gboolean write, gboolean create, GError **error)
{
  if (!model->path || model->writer || (model->memory && !write))
    return TRUE;
  if (write && !(model->writer = novelty_model_writer_new (model->path, error)))
    return FALSE;

  /* Read after locking, also if it was read before: someone may have added to
   * it since, and a save would undo that. */
  g_autoptr (GError) failure = NULL;
  NoveltyMemory *memory = novelty_memory_read (model->path, &failure);

  if (memory) {
    g_clear_pointer (&model->memory, novelty_memory_free);
    model->memory = memory;
    return TRUE;
  }

  gboolean missing =
      g_error_matches (failure, G_FILE_ERROR, G_FILE_ERROR_NOENT);

  if (missing && (create || model->memory))
    return TRUE;
  if (missing)
    g_set_error (error, G_FILE_ERROR, G_FILE_ERROR_NOENT,
        "There is no model \"%s\". Check the path, or make it with mode=learn.",
        model->path);
  else
    g_propagate_error (error, g_steal_pointer (&failure));
  g_clear_pointer (&model->writer, novelty_model_writer_free);
  return FALSE;
}

static void
start_save (NoveltyModel *model)
{
  novelty_model_writer_start (
      model->writer, novelty_memory_to_variant (model->memory));
  model->changed = FALSE;
  model->changed_for = 0;
}

static gboolean
finish_save (NoveltyModel *model, GError **error)
{
  gboolean saved = novelty_model_writer_finish (model->writer, error);

  model->changed |= !saved;
  return saved;
}

void
novelty_model_tick (NoveltyModel *model, gdouble elapsed, gdouble interval)
{
  if (!model->writer)
    return;
  if (model->changed)
    model->changed_for += elapsed;
  if (novelty_model_writer_is_busy (model->writer))
    return;
  finish_save (model, model->warning ? NULL : &model->warning);
  if (model->changed && model->memory && model->changed_for >= interval)
    start_save (model);
}

void
novelty_model_consolidate (NoveltyModel *model)
{
  if (model->memory && model->memory->class->consolidate)
    model->changed |= model->memory->class->consolidate (model->memory);
}

gboolean
novelty_model_save (NoveltyModel *model, GError **error)
{
  if (!model->writer || !model->memory)
    return model->path && model->memory;

  /* A failure here is made good by the save below. */
  finish_save (model, NULL);
  novelty_model_consolidate (model);
  if (model->changed)
    start_save (model);
  return finish_save (model, error);
}

void
novelty_model_clear (NoveltyModel *model)
{
  g_clear_pointer (&model->writer, novelty_model_writer_free);
  g_clear_pointer (&model->memory, novelty_memory_free);
  g_clear_error (&model->warning);
  g_free (model->path);
  *model = (NoveltyModel){ 0 };
}
