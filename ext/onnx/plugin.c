/* SPDX-License-Identifier: LGPL-2.1-or-later */

#include "gstcnnembed.h"

static gboolean
plugin_init (GstPlugin *plugin)
{
  return GST_ELEMENT_REGISTER (cnnembed, plugin);
}

GST_PLUGIN_DEFINE (GST_VERSION_MAJOR, GST_VERSION_MINOR, noveltyonnx,
    "Describes regions with neural networks", plugin_init, VERSION, "LGPL",
    PACKAGE, GST_PACKAGE_ORIGIN)
