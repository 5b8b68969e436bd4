/* SPDX-License-Identifier: LGPL-2.1-or-later */

/* Has files described by the same elements that describe a live stream. */

#pragma once

#include "bandit/look.h"

typedef struct _Views Views;

/* Uses cnnembed with @network, or hsihistogram if that is NULL. */
Views *views_new (const gchar *network, GError **error);
void views_free (Views *self);

/* The NoveltyLooks of a picture, a video or a folder of pictures: at least one.
 * They last as long as @self. */
const GArray *views_get (Views *self, const gchar *path, GError **error);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (Views, views_free)
