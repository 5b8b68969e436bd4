/* SPDX-License-Identifier: LGPL-2.1-or-later */

/* The model on disk: docs/model-file.md gives the format. */

#pragma once

#include <gio/gio.h>

#define NOVELTY_MODEL_ERROR (novelty_model_error_quark ())
GQuark novelty_model_error_quark (void);

typedef enum
{
  NOVELTY_MODEL_ERROR_DAMAGED,
  NOVELTY_MODEL_ERROR_NEWER,
  NOVELTY_MODEL_ERROR_OTHER_SETTINGS,
  NOVELTY_MODEL_ERROR_EMPTY,
  NOVELTY_MODEL_ERROR_IN_USE,
} NoveltyModelError;

/* Returns the dictionary in the file, of type a{sv}. */
GVariant *novelty_model_file_read (const gchar *path, GError **error);

/* Replaces the file, or leaves it as it was. */
gboolean novelty_model_file_write (
    const gchar *path, GVariant *model, GError **error);
