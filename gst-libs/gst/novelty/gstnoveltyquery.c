/* SPDX-License-Identifier: LGPL-2.1-or-later */

#include "gstnoveltyquery.h"

#define QUERY_NAME "novelty-extras"

/**
 * gst_novelty_query_extras:
 * @srcpad: the source pad of an element that can compute extras
 *
 * Asks every branch downstream what it wants. Ask again after new caps or a
 * reconfigure event, which is how an element says that it has changed its mind.
 *
 * Returns: all that was requested
 */
GstNoveltyExtras
gst_novelty_query_extras (GstPad *srcpad)
{
  guint extras = 0;
  g_autoptr (GstQuery) query = gst_query_new_custom (GST_QUERY_CUSTOM,
      gst_structure_new (QUERY_NAME, "extras", G_TYPE_UINT, extras, NULL));

  /* Nobody answers: a tee would stop at the first branch that did. */
  gst_pad_peer_query (srcpad, query);
  gst_structure_get_uint (gst_query_get_structure (query), "extras", &extras);
  return extras;
}

/**
 * gst_novelty_query_request_extras:
 * @query: any query that has reached a sink pad
 * @extras: what the element wants
 *
 * Adds @extras to @query if that came from gst_novelty_query_extras(). The
 * caller then passes the query on as usual.
 */
void
gst_novelty_query_request_extras (GstQuery *query, GstNoveltyExtras extras)
{
  const GstStructure *structure = gst_query_get_structure (query);
  guint others;

  if (structure && gst_structure_has_name (structure, QUERY_NAME) &&
      gst_structure_get_uint (structure, "extras", &others))
    gst_structure_set (gst_query_writable_structure (query), "extras",
        G_TYPE_UINT, others | extras, NULL);
}
