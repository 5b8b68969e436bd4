/* SPDX-License-Identifier: LGPL-2.1-or-later */

#pragma once

#include <glib.h>

/* How many sharp pixels across a picture of @side x @side RGB pixels is worth:
 * @side if it is sharp, less if it is blurred or enlarged, 0 if it is blank. */
gdouble novelty_measure_detail (const guint8 *rgb, gint side);
