/* SPDX-License-Identifier: LGPL-2.1-or-later */

#include "look.h"
#include "evidence.h"
#include "sweep.h"
#include "template.h"

#include <math.h>
#include <string.h>

/* From coarse to fine, each level improves the best guesses of the last. */
static const struct
{
  gint side, guesses, steps;
} levels[] = { { 12, 12, 4 }, { 20, 2, 3 }, { 32, 1, 2 } };

#define LEVELS G_N_ELEMENTS (levels)
#define MOST_GUESSES 12

/* In a level's pixels. A view comes blurred, and its object is smaller. */
#define TARGET_BLUR 0.5f
#define VIEW_BLUR 0.15f

struct _NoveltyTarget
{
  NoveltyTemplate *templates[LEVELS];
  gfloat aspect;
  guint length;
  gfloat embedding[];
};

gboolean
novelty_meta_has_looks (const GstNoveltyMeta *meta)
{
  const GstNoveltyDescriptors *described = &meta->descriptors;

  return described->layout == GST_NOVELTY_LAYOUT_CANDIDATES &&
      described->values &&
      g_bytes_get_size (described->values) ==
      sizeof (gfloat) * meta->candidates->len * described->length;
}

NoveltyLook
novelty_look_from_meta (const GstNoveltyMeta *meta, guint index)
{
  const gfloat *values = g_bytes_get_data (meta->descriptors.values, NULL);
  guint length = meta->descriptors.length;

  return (NoveltyLook){ &g_array_index (
                            meta->candidates, GstNoveltyCandidate, index),
    values + (gsize) index * length, length };
}

gboolean
novelty_look_check_query (
    const NoveltyLook *look, const gchar *name, GError **error)
{
  if (look->candidate->detail >= NOVELTY_SMUDGE)
    return TRUE;
  g_set_error (error, GST_RESOURCE_ERROR, GST_RESOURCE_ERROR_SETTINGS,
      "\"%s\" is too plain or too small to search for.", name);
  return FALSE;
}

static gfloat
aspect_of (const NoveltyLook *look)
{
  return (gfloat) look->candidate->w / (gfloat) look->candidate->h;
}

static void
prepare (NoveltyTile *tile, const NoveltyLook *look, guint level, gfloat blur)
{
  novelty_tile_from_thumbnail (tile, look->candidate->thumbnail);
  novelty_tile_blur (
      tile, blur * (gfloat) tile->side / (gfloat) levels[level].side);
}

NoveltyTarget *
novelty_target_new (const NoveltyLook *look)
{
  gsize size = look->length * sizeof (gfloat);
  NoveltyTarget *self = g_malloc (sizeof *self + size);
  NoveltyTile tile;

  for (guint level = 0; level < LEVELS; level++) {
    prepare (&tile, look, level, TARGET_BLUR);
    self->templates[level] = novelty_template_new (&tile, levels[level].side);
  }
  self->aspect = aspect_of (look);
  self->length = look->length;
  memcpy (self->embedding, look->embedding, size);
  return self;
}

void
novelty_target_free (NoveltyTarget *self)
{
  for (guint level = 0; level < LEVELS; level++)
    novelty_template_free (self->templates[level]);
  g_free (self);
}

gdouble
novelty_target_compare (const NoveltyTarget *self, const NoveltyLook *look)
{
  gdouble dot = 0, ours = 0, theirs = 0;

  for (guint i = 0; i < MIN (self->length, look->length); i++) {
    gdouble a = self->embedding[i], b = look->embedding[i];

    dot += a * b;
    ours += a * a;
    theirs += b * b;
  }
  return ours * theirs > 0 ? dot / sqrt (ours * theirs) : 0;
}

gdouble
novelty_target_find (const NoveltyTarget *self, const NoveltyLook *look)
{
  NoveltyGuess guesses[MOST_GUESSES];
  NoveltyTile view;
  gdouble sum = 0;

  for (guint level = 0; level < LEVELS; level++) {
    const NoveltyTemplate *template = self->templates[level];
    NoveltyGuess fitted[MOST_GUESSES] = { 0 };

    prepare (&view, look, level, VIEW_BLUR);
    if (level == 0)
      novelty_sweep (guesses, MOST_GUESSES,
          novelty_template_get_tile (template), self->aspect, &view,
          aspect_of (look));
    for (gint i = 0; i < levels[level].guesses; i++) {
      guesses[i].score = novelty_template_fit (
          template, &view, &guesses[i].pose, levels[level].steps);
      novelty_guesses_insert (fitted, MOST_GUESSES, &guesses[i]);
    }
    memcpy (guesses, fitted, sizeof guesses);
    sum += guesses[0].score;
  }
  return sum / LEVELS;
}

gdouble
novelty_target_follow (const NoveltyTarget *self, const NoveltyLook *look)
{
  NoveltyPose pose = novelty_identity;
  NoveltyTile view;

  prepare (&view, look, 0, TARGET_BLUR);
  return novelty_template_fit (
      self->templates[0], &view, &pose, levels[0].steps);
}
