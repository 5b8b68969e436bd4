/* SPDX-License-Identifier: LGPL-2.1-or-later */

/* A memory, and the file that it lives in, if any. */

#pragma once

#include "any-memory.h"
#include "model-writer.h"

/* Starts as all zeros. */
typedef struct
{
  NoveltyMemory *memory; /* NULL until something is learnt */
  gchar *path;
  NoveltyModelWriter *writer;
  gboolean changed; /* since the last save began */
  gdouble changed_for; /* seconds */
  GError *warning;
} NoveltyModel;

/* Reads the file at the model's path, if it has one. With @write, takes the
 * right to write it first; with @create, the file need not exist. Does nothing
 * if that has been done. */
gboolean novelty_model_attach (
    NoveltyModel *model, gboolean write, gboolean create, GError **error);

/* Starts a save in the background once changes are @interval seconds old. */
void novelty_model_tick (
    NoveltyModel *model, gdouble elapsed, gdouble interval);

/* Returns whether the file now holds the memory. Having no file or no memory
 * sets no error. */
gboolean novelty_model_save (NoveltyModel *model, GError **error);
void novelty_model_consolidate (NoveltyModel *model);

/* Back to all zeros, without saving. */
void novelty_model_clear (NoveltyModel *model);
