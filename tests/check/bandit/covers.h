/* SPDX-License-Identifier: LGPL-2.1-or-later */

/* Made-up book covers, and photographs of them. The bandit's calibration comes
 * from these pictures. */

#pragma once

#include <glib.h>

#define COVER_ASPECT 0.7

typedef struct _Cover Cover;

Cover *cover_new (guint32 seed);
void cover_free (Cover *self);

/* Paints the cover over a rectangle of an RGB picture, as far as it fits. */
void cover_paint (const Cover *self, guint8 *rgb, gint width, gint height,
    gint x, gint y, gint w, gint h);

/* A square RGB picture of the cover, turned and tilted on a cluttered table,
 * with glare and a colour cast, as a camera of @pixels across would take it. */
guint8 *cover_photograph (
    const Cover *self, guint32 seed, gint side, gint pixels);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (Cover, cover_free)
