/* SPDX-License-Identifier: LGPL-2.1-or-later */

#include "objects.h"

/* Neighbours on one surface differ by less than this, over R, G and B. */
#define SMOOTH_STEP 18
/* A smooth area is ground if it spans this share of the picture's width, as a
 * sofa does across a room, or covers that share and reaches its edge. */
#define GROUND_WIDTH 0.2
#define GROUND_AREA 0.01
/* The blurred edge between two grounds is no thicker than twice this. */
#define EDGE_RADIUS 1
#define LEAST_SIDE 4

typedef enum
{
  UNSORTED,
  THING,
  GROUND,
  CORE,
  BOXED,
} Kind;

typedef struct
{
  const NoveltyPicture *picture;
  guint8 *kinds;
  /* The pixels of the area last filled, and the box round them. */
  gint *area, size;
  NoveltyPatch box;
} Filler;

static gboolean
is_smooth (const NoveltyPicture *picture, gint a, gint b)
{
  gint step = 0;

  for (gint c = 0; c < 3; c++)
    step += ABS (picture->rgb[c][a] - picture->rgb[c][b]);
  return step < SMOOTH_STEP;
}

/* Turns the area of one kind round @seed into the kind @to. An unsorted area
 * also ends where it is not smooth. */
static void
fill (Filler *self, gint seed, Kind to)
{
  gint width = self->picture->width, height = self->picture->height;
  gint left = width, top = height, right = 0, bottom = 0;
  Kind from = self->kinds[seed];

  self->kinds[seed] = to;
  self->area[0] = seed;
  self->size = 1;
  for (gint i = 0; i < self->size; i++) {
    gint at = self->area[i], x = at % width, y = at / width;
    const gint around[] = { at - (x > 0), at + (x < width - 1),
      y > 0 ? at - width : at, y < height - 1 ? at + width : at };

    left = MIN (left, x);
    top = MIN (top, y);
    right = MAX (right, x + 1);
    bottom = MAX (bottom, y + 1);
    for (guint k = 0; k < G_N_ELEMENTS (around); k++)
      if (self->kinds[around[k]] == from &&
          (from != UNSORTED || is_smooth (self->picture, at, around[k]))) {
        self->kinds[around[k]] = to;
        self->area[self->size++] = around[k];
      }
  }
  self->box = (NoveltyPatch){ left, top, right - left, bottom - top, 0 };
}

static gboolean
is_ground (const Filler *self)
{
  const NoveltyPatch *box = &self->box;
  gint width = self->picture->width, height = self->picture->height;
  gboolean at_edge = box->x == 0 || box->y == 0 ||
      box->x + box->width == width || box->y + box->height == height;

  return box->width > GROUND_WIDTH * width ||
      (at_edge && self->size > GROUND_AREA * width * height);
}

static gboolean
is_core (const Filler *self, gint x, gint y)
{
  for (gint row = y - EDGE_RADIUS; row <= y + EDGE_RADIUS; row++)
    for (gint column = x - EDGE_RADIUS; column <= x + EDGE_RADIUS; column++)
      if (self->kinds[row * self->picture->width + column] == GROUND)
        return FALSE;
  return TRUE;
}

static gboolean
touches_any (const NoveltyPatch *box, const NoveltyPatches *patches)
{
  for (gint i = 0; i < patches->count; i++) {
    const NoveltyPatch *patch = &patches->patch[i];

    if (box->x < patch->x + patch->width && patch->x < box->x + box->width &&
        box->y < patch->y + patch->height && patch->y < box->y + box->height)
      return TRUE;
  }
  return FALSE;
}

GArray *
novelty_find_objects (
    const NoveltyPicture *picture, const NoveltyPatches *salient)
{
  gint width = picture->width, height = picture->height,
       pixels = width * height;
  g_autofree guint8 *kinds = g_malloc0 (pixels);
  g_autofree gint *area = g_new (gint, pixels);
  Filler filler = { .picture = picture, .kinds = kinds, .area = area };
  GArray *objects = g_array_new (FALSE, FALSE, sizeof (NoveltyPatch));

  for (gint i = 0; i < pixels; i++)
    if (kinds[i] == UNSORTED) {
      fill (&filler, i, THING);
      for (gint k = 0; k < filler.size && is_ground (&filler); k++)
        kinds[area[k]] = GROUND;
    }
  for (gint y = EDGE_RADIUS; y < height - EDGE_RADIUS; y++)
    for (gint x = EDGE_RADIUS; x < width - EDGE_RADIUS; x++)
      if (is_core (&filler, x, y))
        kinds[y * width + x] = CORE;

  for (gint i = 0; i < pixels; i++) {
    if (kinds[i] != CORE)
      continue;
    fill (&filler, i, BOXED);

    NoveltyPatch box = { filler.box.x - EDGE_RADIUS, filler.box.y - EDGE_RADIUS,
      filler.box.width + 2 * EDGE_RADIUS, filler.box.height + 2 * EDGE_RADIUS,
      0 };

    if (MIN (box.width, box.height) >= LEAST_SIDE &&
        touches_any (&box, salient))
      g_array_append_val (objects, box);
  }
  return objects;
}
