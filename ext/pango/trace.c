/* SPDX-License-Identifier: LGPL-2.1-or-later */

#include "trace.h"

#include <string.h>

void
trace_add (
    Trace *trace, TraceColumn frame, GstClockTime time, GstClockTime span)
{
  guint64 now = GST_CLOCK_TIME_IS_VALID (time)
      ? gst_util_uint64_scale (time, TRACE_COLUMNS, span)
      : trace->newest + 1;

  if (now < trace->newest)
    trace->length = 0;

  guint added =
      trace->length > 0 ? MIN (now - trace->newest, TRACE_COLUMNS) : 1;
  guint kept = TRACE_COLUMNS - added;
  TraceColumn *last = &trace->columns[TRACE_COLUMNS - 1];

  if (added == 0 && (frame.state != last->state || frame.score > last->score))
    *last = frame;

  /* At a low frame rate, one frame stands for all the time since the last. */
  memmove (trace->columns, trace->columns + added, kept * sizeof (frame));
  for (guint i = kept; i < TRACE_COLUMNS; i++)
    trace->columns[i] = frame;
  trace->length = MIN (trace->length + added, TRACE_COLUMNS);
  trace->newest = now;
}
