/* SPDX-License-Identifier: LGPL-2.1-or-later */

/* The networks that go by a name, and where they are kept. */

#pragma once

#include <gst/gst.h>

#define NOVELTY_GRID_NETWORK "resnet18-grid"
#define NOVELTY_CANDIDATES_NETWORK "dinov2-small"

typedef struct
{
  const gchar *name, *summary, *licence;
  /* Of the weights, model.safetensors on huggingface.co. */
  const gchar *repository, *revision, *sha256;
  goffset size;
} NoveltyCatalogueEntry;

/* Ends with an entry that has no name. */
extern const NoveltyCatalogueEntry novelty_catalogue[];

const NoveltyCatalogueEntry *novelty_catalogue_find (const gchar *name);

/* Where the ONNX file of @entry belongs in the user's cache. */
gchar *novelty_catalogue_get_path (const NoveltyCatalogueEntry *entry);

/* The existing file that @name stands for, as an entry's name or as a path. */
gchar *novelty_catalogue_resolve (const gchar *name, GError **error);
