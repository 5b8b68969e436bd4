/* SPDX-License-Identifier: LGPL-2.1-or-later */

/* Turns a candidate into one vector. */

#pragma once

#include "network.h"

#include <gst/novelty/gstnoveltydescriber.h>

/* @network must outlive the result. @output may be NULL, and @size 0, for the
 * network's own. */
GstNoveltyDescriber *novelty_embedding_new (
    NoveltyNetwork *network, const gchar *output, gint size, GError **error);
void novelty_embedding_free (GstNoveltyDescriber *describer);
