/* SPDX-License-Identifier: LGPL-2.1-or-later */

#include <gst/gst.h>

static gboolean
plugin_init (GstPlugin *plugin)
{
  return TRUE;
}

GST_PLUGIN_DEFINE (GST_VERSION_MAJOR, GST_VERSION_MINOR, novelty,
    "Learns what a camera usually sees, and finds what is new", plugin_init,
    VERSION, "LGPL", PACKAGE, GST_PACKAGE_ORIGIN)
