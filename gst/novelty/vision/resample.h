/* SPDX-License-Identifier: LGPL-2.1-or-later */

/* The loops of the shrink. A band is NOVELTY_BAND rows stored column by column,
 * so that a sum along the rows is as easy to vectorise as one down them. */

#pragma once

#include "taps.h"

#define NOVELTY_BAND 8

/* The weighted sum of the rows of @plane that @taps names. Its weights add up
 * to 256 at most, and all but the first and the last are equal. */
void novelty_sum_rows (guint16 *sum, const guint8 *plane, gssize stride,
    const NoveltyTaps *taps, gint length);

/* Makes a band of rows that are @length long and follow each other. */
void novelty_band_from_rows (guint16 *band, const guint16 *rows, gint length);

/* Makes each of @length columns from its @taps, which count columns of @band in
 * steps of @step, and multiplies by @gain. Both are fractions of 65536. */
void novelty_sum_columns (guint16 *sum, const guint16 *band, gint step,
    const NoveltyTaps *taps, guint16 gain, gint length);

/* The reverse of novelty_band_from_rows(), for bytes. */
void novelty_band_to_rows (guint8 *rows, const guint8 *band, gint length);
