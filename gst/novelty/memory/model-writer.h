/* SPDX-License-Identifier: LGPL-2.1-or-later */

/* The sole right to write one model file, and a thread that does the writing,
 * so that a slow disk never holds up the video. */

#pragma once

#include <glib.h>

typedef struct _NoveltyModelWriter NoveltyModelWriter;

/* Fails if the path cannot be written, or another learner has it. */
NoveltyModelWriter *novelty_model_writer_new (
    const gchar *path, GError **error);

/* Waits for the write in progress. */
void novelty_model_writer_free (NoveltyModelWriter *writer);

/* Waits for the write in progress, then starts to write @model. */
void novelty_model_writer_start (NoveltyModelWriter *writer, GVariant *model);

gboolean novelty_model_writer_is_busy (NoveltyModelWriter *writer);

/* Waits for the write in progress. Each failure is returned once. */
gboolean novelty_model_writer_finish (
    NoveltyModelWriter *writer, GError **error);
