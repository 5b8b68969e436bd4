/* SPDX-License-Identifier: LGPL-2.1-or-later */

/* The layouts that networks take pictures in and give their outputs in. */

#pragma once

#include "network.h"

typedef struct
{
  gsize rank;
  gint64 shape[4]; /* its start, if the rank is higher */
  gfloat *values;
} NoveltyTensor;

/* R, G and B planes, less ImageNet's mean and over its deviation. */
gfloat *novelty_tensor_from_image (const NoveltyImage *image);

/* Copies what a network made of @input: a vector, a convolution's planes, or a
 * transformer's tokens. */
gboolean novelty_tensor_to_features (const NoveltyTensor *tensor,
    const NoveltyImage *input, NoveltyFeatures *features, GError **error);
