/* SPDX-License-Identifier: LGPL-2.1-or-later */

/* Runs a pipeline of one thread and prints, as JSON, what it cost: the CPU time
 * a frame of each element named "timed-...", the CPU time up to the first frame
 * and after the last, and the memory of the process. */

#include <gst/novelty/novelty.h>
#include <stdio.h>
#include <stdlib.h>
#include <time.h>
#include <unistd.h>

#include "workloads.h"

#define TIMED_PREFIX "timed-"
#define WARM_UP_FRAMES 30
#define FRAMES_BETWEEN_WEIGHINGS 100

typedef struct
{
  const gchar *name;
  gdouble entered_ms, total_ms;
} Stopwatch;

static guint frames, scored_frames;
static gdouble first_frame_ms, last_frame_ms; /* on the process's CPU clock */
static GString *resident_sizes;

static gdouble
read_clock_ms (clockid_t clock)
{
  struct timespec now;

  clock_gettime (clock, &now);
  return now.tv_sec * 1e3 + now.tv_nsec / 1e6;
}

static GstPadProbeReturn
on_enter (GstPad *pad, GstPadProbeInfo *probe, gpointer data)
{
  Stopwatch *watch = data;

  watch->entered_ms = read_clock_ms (CLOCK_THREAD_CPUTIME_ID);
  return GST_PAD_PROBE_OK;
}

static GstPadProbeReturn
on_leave (GstPad *pad, GstPadProbeInfo *probe, gpointer data)
{
  Stopwatch *watch = data;

  if (frames >= WARM_UP_FRAMES)
    watch->total_ms +=
        read_clock_ms (CLOCK_THREAD_CPUTIME_ID) - watch->entered_ms;
  return GST_PAD_PROBE_OK;
}

static void
note_resident_size (void)
{
  g_autofree gchar *statm = NULL;

  if (!g_file_get_contents ("/proc/self/statm", &statm, NULL, NULL))
    g_error ("Cannot read /proc/self/statm");

  g_auto (GStrv) pages = g_strsplit (statm, " ", 0);

  g_string_append_printf (resident_sizes, "%s%ld",
      resident_sizes->len ? "," : "",
      strtol (pages[1], NULL, 10) * sysconf (_SC_PAGESIZE));
}

static GstPadProbeReturn
on_frame_done (GstPad *pad, GstPadProbeInfo *probe, gpointer unused)
{
  const GstNoveltyMeta *meta = gst_buffer_get_novelty_meta (probe->data);

  last_frame_ms = read_clock_ms (CLOCK_PROCESS_CPUTIME_ID);
  if (frames == 0)
    first_frame_ms = last_frame_ms;
  scored_frames += frames >= WARM_UP_FRAMES && meta && meta->regions->len > 0;
  if (++frames % FRAMES_BETWEEN_WEIGHINGS == 0)
    note_resident_size ();
  return GST_PAD_PROBE_OK;
}

static void
watch_element (GstElement *element, GPtrArray *watches)
{
  const GstPadProbeType type = GST_PAD_PROBE_TYPE_BUFFER;

  give_workload (element);
  if (GST_OBJECT_FLAG_IS_SET (element, GST_ELEMENT_FLAG_SINK))
    gst_pad_add_probe (
        element->sinkpads->data, type, on_frame_done, NULL, NULL);
  if (!g_str_has_prefix (GST_ELEMENT_NAME (element), TIMED_PREFIX))
    return;

  Stopwatch *watch = g_new0 (Stopwatch, 1);

  watch->name = GST_ELEMENT_NAME (element) + strlen (TIMED_PREFIX);
  g_ptr_array_add (watches, watch);
  gst_pad_add_probe (element->sinkpads->data, type, on_enter, watch, NULL);
  gst_pad_add_probe (element->srcpads->data, type, on_leave, watch, NULL);
}

static gboolean
play_to_the_end (GstElement *pipeline, GError **error)
{
  gst_element_set_state (pipeline, GST_STATE_PLAYING);

  g_autoptr (GstMessage) message =
      gst_bus_timed_pop_filtered (GST_ELEMENT_BUS (pipeline),
          GST_CLOCK_TIME_NONE, GST_MESSAGE_EOS | GST_MESSAGE_ERROR);

  gst_element_set_state (pipeline, GST_STATE_NULL);
  if (GST_MESSAGE_TYPE (message) == GST_MESSAGE_ERROR)
    gst_message_parse_error (message, error, NULL);
  return GST_MESSAGE_TYPE (message) == GST_MESSAGE_EOS;
}

static void
print_costs (const GPtrArray *watches, gdouble start_ms, gdouble end_ms)
{
  gdouble timed_frames = MAX ((gint) frames - WARM_UP_FRAMES, 1);

  printf ("{\"frames\":%u,\"scored_share\":%f,"
          "\"starting_ms\":%f,\"finishing_ms\":%f,"
          "\"resident_bytes\":[%s],\"frame_ms\":{",
      frames, scored_frames / timed_frames, first_frame_ms - start_ms,
      end_ms - last_frame_ms, resident_sizes->str);
  for (guint i = 0; i < watches->len; i++) {
    const Stopwatch *watch = watches->pdata[i];

    printf ("%s\"%s\":%f", i ? "," : "", watch->name,
        watch->total_ms / timed_frames);
  }
  printf ("}}\n");
}

static gboolean
measure (const gchar *description, GError **error)
{
  g_autoptr (GstElement) pipeline = gst_parse_launch_full (
      description, NULL, GST_PARSE_FLAG_FATAL_ERRORS, error);
  g_autoptr (GPtrArray) watches = g_ptr_array_new_with_free_func (g_free);

  if (!pipeline)
    return FALSE;
  g_list_foreach (GST_BIN_CHILDREN (pipeline), (GFunc) watch_element, watches);

  gdouble start_ms = read_clock_ms (CLOCK_PROCESS_CPUTIME_ID);

  if (!play_to_the_end (pipeline, error))
    return FALSE;
  print_costs (watches, start_ms, read_clock_ms (CLOCK_PROCESS_CPUTIME_ID));
  return TRUE;
}

int
main (int argc, char **argv)
{
  g_autoptr (GError) error = NULL;

  gst_init (&argc, &argv);
  resident_sizes = g_string_new (NULL);
  if (argc == 2 && measure (argv[1], &error))
    return EXIT_SUCCESS;

  g_printerr (
      "%s\n", error ? error->message : "usage: measure-pipeline PIPELINE");
  return EXIT_FAILURE;
}
