/* SPDX-License-Identifier: LGPL-2.1-or-later */

#include "gstnoveltylog.h"

static gboolean
plugin_init (GstPlugin *plugin)
{
  return GST_ELEMENT_REGISTER (noveltylog, plugin);
}

GST_PLUGIN_DEFINE (GST_VERSION_MAJOR, GST_VERSION_MINOR, noveltyjson,
    "Writes the results of novelty detection as JSON", plugin_init, VERSION,
    "LGPL", PACKAGE, GST_PACKAGE_ORIGIN)
