/* SPDX-License-Identifier: LGPL-2.1-or-later */

#include "gwrnovelty-files.h"

GBytes *
read_file (const gchar *path)
{
  gchar *contents;
  gsize size;

  fail_unless (g_file_get_contents (path, &contents, &size, NULL));
  return g_bytes_new_take (contents, size);
}

gboolean
model_is (GBytes *expected)
{
  g_autoptr (GBytes) model = read_file ("m");

  return g_bytes_equal (model, expected);
}

GStatBuf
stat_model (void)
{
  GStatBuf status;

  fail_unless (g_stat ("m", &status) == 0);
  return status;
}

void
learn_wall (
    const gchar *front, const gchar *properties, guint32 place, gint laps)
{
  g_autoptr (Rig) rig = rig_new (front, properties);

  rig->camera.place = place;
  rig->camera.speed = laps ? PAN_SPEED : 0;
  rig_run (rig, laps ? laps * LAP : 6);
  rig_stop (rig);
  fail_if (rig->error || rig->warnings);
}
