/* SPDX-License-Identifier: LGPL-2.1-or-later */

/* Printable ASCII, rendered once, so that no frame waits for Pango. */

#pragma once

#include "canvas.h"

typedef struct _Font Font;

Font *font_new (const PixelLayout *layout, gint pixel_size);
void font_free (Font *font);

/* How far capitals and digits rise above the baseline. */
gint font_get_cap_height (const Font *font);
gint font_measure (const Font *font, const gchar *text);
void font_draw (const Font *font, const Canvas *canvas, gint x, gint baseline,
    const gchar *text, const Ink *ink);
