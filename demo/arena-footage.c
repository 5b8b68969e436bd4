/* SPDX-License-Identifier: LGPL-2.1-or-later */

/* Makes the footage for the demo, the tests and the benchmarks. */

#include <errno.h>
#include <stdio.h>
#include <stdlib.h>

#include "camera.h"

static gdouble laps = 1;
static gint seed = 1, decor = 1, width = 160, height = 120, frame_rate = 20;
static gboolean ball;
static gchar *truth_path;

static const GOptionEntry options[] = {
  { "laps", 0, 0, G_OPTION_ARG_DOUBLE, &laps,
      "Laps of " G_STRINGIFY (LAP_SECONDS) " seconds (1)", "N" },
  { "seed", 0, 0, G_OPTION_ARG_INT, &seed, "Varies path and noise (1)", "N" },
  { "decor", 0, 0, G_OPTION_ARG_INT, &decor, "Varies the arena (1)", "N" },
  { "width", 0, 0, G_OPTION_ARG_INT, &width, "Frame width (160)", "PIXELS" },
  { "height", 0, 0, G_OPTION_ARG_INT, &height, "Frame height (120)", "PIXELS" },
  { "rate", 0, 0, G_OPTION_ARG_INT, &frame_rate, "Frames a second (20)", "N" },
  { "ball", 0, 0, G_OPTION_ARG_NONE, &ball, "Put an orange ball down", NULL },
  { "truth", 0, 0, G_OPTION_ARG_FILENAME, &truth_path,
      "Write the ball's \"x y w h\" for each frame", "FILE" },
  { NULL },
};

static gboolean
parse_options (gint argc, gchar **argv, GError **error)
{
  g_autoptr (GOptionContext) context = g_option_context_new ("> FILE");

  g_option_context_set_summary (context,
      "Drives a camera round a walled arena, and writes raw RGBx frames.");
  g_option_context_add_main_entries (context, options, NULL);
  if (!g_option_context_parse (context, &argc, &argv, error))
    return FALSE;

  if (argc == 1 && laps > 0 && laps <= 1e4 && frame_rate > 0 &&
      frame_rate <= 1000 && MIN (width, height) > 0 &&
      MAX (width, height) <= 8192)
    return TRUE;
  g_set_error_literal (error, G_OPTION_ERROR, G_OPTION_ERROR_BAD_VALUE,
      "Takes options only, with up to 10000 laps, 1000 frames a second and "
      "8192 pixels a side, all above 0");
  return FALSE;
}

static gboolean
write_footage (GString *truth, GError **error)
{
  Arena arena = { .has_ball = ball };
  gsize bytes = (gsize) width * height * 4;
  g_autofree gpointer pixels = g_malloc (bytes);
  Camera camera = { width, height, seed, pixels };
  guint frames = (guint) ceil (laps * LAP_SECONDS * frame_rate);
  gboolean written = TRUE;

  texture_init (&arena.floor, ARENA_LENGTH, ARENA_WIDTH, paint_floor, decor);
  texture_init (&arena.walls, ARENA_PERIMETER, WALL_HEIGHT, paint_walls, decor);
  for (guint frame = 0; written && frame < frames; frame++) {
    Box box = camera_shoot (&camera, &arena, frame, frame_rate);

    g_string_append_printf (truth, "%d %d %d %d\n", box.x, box.y, box.w, box.h);
    written = fwrite (pixels, bytes, 1, stdout) == 1 && fflush (stdout) == 0;
  }
  if (!written)
    g_set_error_literal (
        error, G_FILE_ERROR, G_FILE_ERROR_IO, g_strerror (errno));
  texture_clear (&arena.floor);
  texture_clear (&arena.walls);
  return written;
}

int
main (int argc, char **argv)
{
  g_autoptr (GError) error = NULL;
  g_autoptr (GString) truth = g_string_new (NULL);

  if (parse_options (argc, argv, &error) && write_footage (truth, &error) &&
      (!truth_path || g_file_set_contents (truth_path, truth->str, -1, &error)))
    return EXIT_SUCCESS;

  g_printerr ("arena-footage: %s\n", error->message);
  return EXIT_FAILURE;
}
