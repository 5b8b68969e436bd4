/* SPDX-License-Identifier: LGPL-2.1-or-later */

/* What the detector asks of a memory of normal things. There are two: the 2004
 * paper's, of salient patches, and the default one, of places. */

#pragma once

#include "gwr.h"
#include "ignore.h"

/* The kind of descriptors that a memory holds. */
typedef struct
{
  const gchar *signature; /* interned */
  gboolean is_grid;
  guint columns, rows; /* of the grid, else 0 */
  guint length;
  guint n_learned; /* of a grid's last planes, those from a network */
} NoveltyShape;

/* Planes with a byte for each cell of a grid. */
typedef struct
{
  const guint8 *values; /* one plane for each number of a descriptor */
  const guint8 *objectness;
  const guint8 *brightness; /* three planes: the mean red, green and blue */
} NoveltyCells;

/* One frame, as the describer saw it. */
typedef struct
{
  NoveltyShape shape;
  NoveltyCells cells; /* for a grid; else */
  const gfloat *patches; /* @count rows of floats */
  const NoveltyBox *boxes; /* for each row of floats */
  guint count;
  gdouble elapsed; /* seconds since the frame before */
} NoveltyView;

typedef struct
{
  NoveltyGwrParams gwr; /* for the paper's memory */
  gsize max_bytes;
  gdouble sensitivity;
  NoveltyIgnore *ignore; /* or NULL */
} NoveltyMemorySettings;

typedef struct
{
  NoveltyBox box;
  /* The logarithm of how surprising the box is, with the threshold at 0. */
  gfloat evidence;
  guint id; /* of its confirmed track, or 0; set by the tracker */
} NoveltyCandidate;

#define NOVELTY_NEAREST_PLACES 4

/* What a memory made of a frame. */
typedef struct
{
  gdouble habituation;
  gboolean moved; /* the camera points somewhere else than it did */

  /* When learning. */
  gboolean grew; /* much of the frame was not known */
  gboolean stirred; /* a small part of it was not */
  gboolean returned; /* it has left this place and come back */

  /* When inspecting. */
  gboolean lost; /* the view as a whole is unknown */
  guint64 places[NOVELTY_NEAREST_PLACES]; /* lasting names, nearest first */
  guint n_places;
  GArray *candidates; /* of NoveltyCandidate, best first; the caller's */
  const gfloat
      *evidence; /* for each cell, or NULL; valid until the next call */
} NoveltyJudgement;

typedef struct _NoveltyMemory NoveltyMemory;

typedef struct
{
  void (*learn) (NoveltyMemory *memory, const NoveltyMemorySettings *settings,
      const NoveltyView *view, NoveltyJudgement *judgement);
  void (*inspect) (NoveltyMemory *memory, const NoveltyMemorySettings *settings,
      const NoveltyView *view, NoveltyJudgement *judgement);
  /* Learns what is inside @box of the view last inspected, and nothing else. */
  void (*absorb) (NoveltyMemory *memory, const NoveltyMemorySettings *settings,
      const NoveltyView *view, const NoveltyBox *box);
  /* Does the work that learning has put off, and returns whether there was any.
   * May be NULL. */
  gboolean (*consolidate) (NoveltyMemory *memory);
  /* For what a memory stores beside its network. @save may be NULL. */
  void (*save) (NoveltyMemory *memory, GVariantDict *model);
  gboolean (*load) (NoveltyMemory *memory, GVariantDict *model);
  void (*finalize) (NoveltyMemory *memory);
} NoveltyMemoryClass;

struct _NoveltyMemory
{
  const NoveltyMemoryClass *class;
  NoveltyShape shape;
  NoveltyGwr gwr;
  gsize weights_size;
  /* Seconds of learning without any detail, less those with some. */
  gdouble plainness;
};

NoveltyMemory *novelty_memory_new (const NoveltyShape *shape);
void novelty_memory_free (NoveltyMemory *memory);

/* Fails, saying how they differ, unless @shape is the memory's. */
gboolean novelty_memory_check_shape (
    const NoveltyMemory *memory, const NoveltyShape *shape, GError **error);

/* Returns a floating a{sv} that later learning leaves as it is. */
GVariant *novelty_memory_to_variant (NoveltyMemory *memory);
NoveltyMemory *novelty_memory_read (const gchar *path, GError **error);

/* How far `sensitivity` lowers the threshold, in units of evidence. */
gfloat novelty_memory_sensitivity_bias (const NoveltyMemorySettings *settings);

/* Maps evidence to a score from 0 to 1, with the threshold at 0.5. */
gdouble novelty_score (gdouble evidence);

void novelty_candidates_sort (GArray *candidates);

NoveltyMemory *novelty_patch_memory_new (const NoveltyShape *shape);
NoveltyMemory *novelty_place_memory_new (const NoveltyShape *shape);
