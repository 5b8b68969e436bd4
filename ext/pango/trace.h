/* SPDX-License-Identifier: LGPL-2.1-or-later */

/* The recent scores, as a fixed number of columns over a span of time. */

#pragma once

#include <gst/novelty/novelty.h>

#define TRACE_COLUMNS 120

typedef struct
{
  GstNoveltyState state;
  gdouble score;
} TraceColumn;

/* All zeroes make an empty trace. */
typedef struct
{
  TraceColumn columns[TRACE_COLUMNS]; /* oldest first */
  guint length; /* how many at the end are filled */
  guint64 newest; /* counted in columns from time 0 */
} Trace;

/* A column keeps its highest score, so that no brief peak is lost. Without a
 * valid @time each frame is one column; time going back empties the trace. */
void trace_add (
    Trace *trace, TraceColumn frame, GstClockTime time, GstClockTime span);
