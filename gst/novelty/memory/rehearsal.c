/* SPDX-License-Identifier: LGPL-2.1-or-later */

#include "rehearsal.h"

/* How many of its nearest places a new one can make stale. */
#define AFFECTED 4

void
novelty_rehearse (NoveltyRehearsal *rehearsal, NoveltyNode *node)
{
  NoveltyPlaces *places = rehearsal->places;
  NoveltySurprise *surprise = rehearsal->surprise;
  NoveltyPlace *place = novelty_node_edit (node);
  NoveltyNeighbour others[NOVELTY_MATCHER_MAX_VIEWS];
  NoveltyCells cells = novelty_place_cells (places, node);
  guint8 *usual = (guint8 *) novelty_place_usual (node);

  place->stale = FALSE;
  novelty_places_scan (places, novelty_place_gist (places, node));

  guint count = novelty_places_pick (
      places, others, NOVELTY_NEAREST, place->stamp, NOVELTY_VISIT);

  if (count == 0)
    return;

  gfloat peak = novelty_surprise_measure (surprise, &cells, others, count);

  place->peak = (gint16) (1000 * CLAMP (peak, -10, 10));
  place->witness = others[0].distance;
  novelty_blur_apply (
      surprise->centre_blur, surprise->mismatch, surprise->mismatch);
  for (gsize i = 0; i < places->cells; i++)
    usual[i] = (guint8) MIN (surprise->mismatch[i] + 0.5f, 255);

  /* Those that it explains better than anything did before. */
  for (guint i = 0; i < MIN (count, AFFECTED); i++) {
    if (others[i].distance < novelty_place (others[i].node)->witness) {
      ((NoveltyPlace *) novelty_node_edit (others[i].node))->stale = TRUE;
      rehearsal->idle = FALSE;
    }
  }
}

gboolean
novelty_rehearse_next (NoveltyRehearsal *rehearsal)
{
  const NoveltyGwr *gwr = &rehearsal->places->memory->gwr;

  /* Backwards, as the stale places are mostly the latest. */
  for (guint tries = rehearsal->idle ? 0 : gwr->nodes->len; tries > 0;
       tries--) {
    NoveltyNode *node = novelty_gwr_node (gwr, tries - 1);

    if (novelty_place (node)->stale) {
      novelty_rehearse (rehearsal, node);
      return TRUE;
    }
  }
  rehearsal->idle = TRUE;
  return FALSE;
}

gfloat
novelty_rehearsal_get_usual_peak (const NoveltyRehearsal *rehearsal)
{
  const NoveltyGwr *gwr = &rehearsal->places->memory->gwr;
  /* Time spent at each hundredth of surprise. */
  guint64 spent[101] = { 0 }, total = 0, below = 0;
  guint level = 0;

  for (guint n = 0; n < gwr->nodes->len; n++) {
    const NoveltyPlace *place = novelty_place (novelty_gwr_node (gwr, n));

    spent[CLAMP (place->peak / 10, 0, 100)] += place->dwell;
    total += place->dwell;
  }
  while ((below += spent[level]) < total * 9 / 10)
    level++;
  return (gfloat) level / 100;
}
