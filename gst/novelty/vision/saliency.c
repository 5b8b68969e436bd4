/* SPDX-License-Identifier: LGPL-2.1-or-later */

#include "saliency.h"
#include "channels.h"
#include "gabor.h"
#include "normalise.h"
#include "scales.h"
#include "visionorc.h"
#include "winners.h"

#define SCALES 4
/* Centres are at scales 0 and 1, each with its surround two scales up. */
#define CENTRES 2
#define SURROUND 2
#define MAP_SCALE 1

G_STATIC_ASSERT (NOVELTY_PICTURE_STEP % (1 << (SCALES - 1)) == 0);
G_STATIC_ASSERT (NOVELTY_MAP_STEP == 1 << MAP_SCALE);

/* Feature maps below this are rounding noise: it is a quarter of a grey level
 * of intensity. */
#define FAINTEST (NOVELTY_INTENSITY_ONE / 4)

enum
{
  INTENSITY,
  RED_GREEN,
  BLUE_YELLOW,
  FIRST_ORIENTATION,
  CHANNELS = FIRST_ORIENTATION + NOVELTY_ORIENTATIONS,
};

#define MAX_TERMS 4

/* Maps at MAP_SCALE that wait to be normalised and added up. */
typedef struct
{
  NoveltyPlane maps[MAX_TERMS];
  NoveltyRating ratings[MAX_TERMS];
  gint count;
} Sum;

struct _NoveltySaliency
{
  gint width, height;
  GPtrArray *planes;

  NoveltyPlane pyramids[SCALES][CHANNELS];
  NoveltyPlane fine_feature, scratch, map;
  Sum features, orientations, conspicuities;
  gint16 *row_tops;
};

static void
add_planes (NoveltySaliency *self, NoveltyPlane *planes, gint count, gint scale)
{
  for (gint i = 0; i < count; i++) {
    novelty_plane_init (
        &planes[i], self->width >> scale, self->height >> scale);
    g_ptr_array_add (self->planes, &planes[i]);
  }
}

NoveltySaliency *
novelty_saliency_new (gint width, gint height)
{
  NoveltySaliency *self = g_new0 (NoveltySaliency, 1);

  self->width = width;
  self->height = height;
  self->planes =
      g_ptr_array_new_with_free_func ((GDestroyNotify) novelty_plane_clear);
  for (gint scale = 0; scale < SCALES; scale++)
    add_planes (self, self->pyramids[scale], CHANNELS, scale);
  add_planes (self, &self->fine_feature, 1, 0);
  add_planes (self, &self->scratch, 1, 0);
  add_planes (self, &self->map, 1, MAP_SCALE);
  add_planes (self, self->features.maps, MAX_TERMS, MAP_SCALE);
  add_planes (self, self->orientations.maps, MAX_TERMS, MAP_SCALE);
  add_planes (self, self->conspicuities.maps, MAX_TERMS, MAP_SCALE);
  self->row_tops = g_new (gint16, self->map.height);
  return self;
}

void
novelty_saliency_free (NoveltySaliency *self)
{
  g_ptr_array_unref (self->planes);
  g_free (self->row_tops);
  g_free (self);
}

static void
build_pyramid (NoveltySaliency *self, gint channel)
{
  for (gint scale = 0; scale < SCALES; scale++) {
    NoveltyPlane *plane = &self->pyramids[scale][channel];

    if (scale > 0)
      novelty_reduce (
          plane, &self->pyramids[scale - 1][channel], &self->scratch);
    novelty_plane_extend (plane);
  }
}

static void
add_features (NoveltySaliency *self, gint channel)
{
  Sum *sum = &self->features;

  for (gint scale = 0; scale < CENTRES; scale++, sum->count++) {
    NoveltyPlane *surround = &self->pyramids[scale + SURROUND][channel];
    NoveltyPlane *map = &sum->maps[sum->count];
    NoveltyPlane *feature = scale == MAP_SCALE ? map : &self->fine_feature;

    novelty_plane_extend (surround);
    novelty_centre_surround (
        feature, &self->pyramids[scale][channel], surround, &self->scratch);
    sum->ratings[sum->count] = novelty_rate (feature, FAINTEST);
    if (feature != map) {
      novelty_plane_extend (feature);
      novelty_reduce (map, feature, &self->scratch);
    }
  }
}

static void
add_up (NoveltyPlane *total, Sum *terms)
{
  novelty_add_normalised (total, terms->maps, terms->ratings, terms->count);
  terms->count = 0;
}

/* Makes the total of @terms one term of @sum. */
static void
carry (Sum *sum, Sum *terms)
{
  NoveltyPlane *total = &sum->maps[sum->count];

  add_up (total, terms);
  sum->ratings[sum->count++] = novelty_rate (total, 1);
}

static void
add_conspicuities (NoveltySaliency *self)
{
  build_pyramid (self, INTENSITY);
  add_features (self, INTENSITY);
  carry (&self->conspicuities, &self->features);

  for (gint channel = RED_GREEN; channel <= BLUE_YELLOW; channel++) {
    build_pyramid (self, channel);
    add_features (self, channel);
  }
  carry (&self->conspicuities, &self->features);

  for (gint scale = 0; scale < SCALES; scale++)
    novelty_gabor (&self->pyramids[scale][FIRST_ORIENTATION],
        &self->pyramids[scale][INTENSITY]);
  for (gint channel = FIRST_ORIENTATION; channel < CHANNELS; channel++) {
    add_features (self, channel);
    carry (&self->orientations, &self->features);
  }
  carry (&self->conspicuities, &self->orientations);
}

static void
write_heat (guint8 *heat, NoveltyPlane *map)
{
  /* The map is empty, or reaches the share of its weightiest term. */
  gint top = MAX (novelty_plane_isolate (map), G_MAXINT16 / MAX_TERMS);

  novelty_orc_to_bytes (heat, map->width, map->data,
      novelty_plane_pitch (map, 1), (255 << 20) / top, map->width, map->height);
}

void
novelty_saliency_run (NoveltySaliency *self, const NoveltyPicture *picture,
    NoveltyPatches *patches, guint8 *heat)
{
  NoveltyPlane *finest = self->pyramids[0];

  g_return_if_fail (
      picture->width == self->width && picture->height == self->height);

  novelty_split_channels (
      picture, &finest[INTENSITY], &finest[RED_GREEN], &finest[BLUE_YELLOW]);
  add_conspicuities (self);
  add_up (&self->map, &self->conspicuities);
  if (heat)
    write_heat (heat, &self->map);
  if (patches)
    novelty_pick_winners (patches, &self->map, self->row_tops);
}
