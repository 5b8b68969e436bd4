/* SPDX-License-Identifier: LGPL-2.1-or-later */

/* Made-up results, for testing the elements that read them. */

#pragma once

#include <gst/check/check.h>
#include <gst/novelty/novelty.h>

GstNoveltyMeta *add_results (GstBuffer *buffer, GstNoveltyState state);
void add_region (GArray *regions, GstNoveltyRegion region);

/* Gives @element a bus, on which assert_posted_error() then looks. */
GstElement *with_bus (GstElement *element);
void assert_posted_error (
    GstElement *element, GQuark domain, gint code, const gchar *mentions);
