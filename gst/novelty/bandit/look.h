/* SPDX-License-Identifier: LGPL-2.1-or-later */

/* One view of one thing, and two ways to compare it with another. */

#pragma once

#include <gst/novelty/gstnoveltymeta.h>

/* Borrows what it points at. */
typedef struct
{
  const GstNoveltyCandidate *candidate;
  const gfloat *embedding;
  guint length;
} NoveltyLook;

/* A copy of a look, prepared for many comparisons. */
typedef struct _NoveltyTarget NoveltyTarget;

/* Whether @meta holds a descriptor for each of its candidates. */
gboolean novelty_meta_has_looks (const GstNoveltyMeta *meta);
NoveltyLook novelty_look_from_meta (const GstNoveltyMeta *meta, guint index);

/* Refuses a query picture, called @name, that nothing could be matched with. */
gboolean novelty_look_check_query (
    const NoveltyLook *look, const gchar *name, GError **error);

NoveltyTarget *novelty_target_new (const NoveltyLook *look);
void novelty_target_free (NoveltyTarget *self);

/* The cosine between the embeddings. */
gdouble novelty_target_compare (
    const NoveltyTarget *self, const NoveltyLook *look);

/* The cosine between the flattened pictures, at the turn, size, place and tilt
 * where the target fits best. */
gdouble novelty_target_find (
    const NoveltyTarget *self, const NoveltyLook *look);

/* The same, coarsely and many times faster, if the two are framed alike. */
gdouble novelty_target_follow (
    const NoveltyTarget *self, const NoveltyLook *look);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (NoveltyTarget, novelty_target_free)
