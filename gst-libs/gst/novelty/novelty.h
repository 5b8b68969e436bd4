/* SPDX-License-Identifier: LGPL-2.1-or-later */

#pragma once

#include <gst/novelty/gstnoveltydescriber.h>
#include <gst/novelty/gstnoveltymessage.h>
#include <gst/novelty/gstnoveltymeta.h>
#include <gst/novelty/gstnoveltyquery.h>
