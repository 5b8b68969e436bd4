/* SPDX-License-Identifier: LGPL-2.1-or-later */

#include "progress.h"

#include <unistd.h>

#define BAR_WIDTH 30

void
progress_show (const gchar *label, gint percent)
{
  g_autofree gchar *bar = g_strnfill (BAR_WIDTH * percent / 100, '#');

  if (isatty (STDERR_FILENO))
    g_printerr ("\r%s [%-*s] %3d%%", label, BAR_WIDTH, bar, percent);
}

void
progress_clear (void)
{
  if (isatty (STDERR_FILENO))
    g_printerr ("\r\033[K");
}
