/* SPDX-License-Identifier: LGPL-2.1-or-later */

#include "gstbanditselect.h"
#include "gstgwrnovelty.h"
#include "gsthsihistogram.h"
#include "gstsaliencymap.h"

static gboolean
plugin_init (GstPlugin *plugin)
{
  gboolean registered = FALSE;

  registered |= GST_ELEMENT_REGISTER (saliencymap, plugin);
  registered |= GST_ELEMENT_REGISTER (hsihistogram, plugin);
  registered |= GST_ELEMENT_REGISTER (gwrnovelty, plugin);
  registered |= GST_ELEMENT_REGISTER (banditselect, plugin);
  return registered;
}

GST_PLUGIN_DEFINE (GST_VERSION_MAJOR, GST_VERSION_MINOR, novelty,
    "Learns what a camera usually sees, and finds what is new", plugin_init,
    VERSION, "LGPL", PACKAGE, GST_PACKAGE_ORIGIN)
