/* SPDX-License-Identifier: LGPL-2.1-or-later */

#include "blobs.h"

#include <math.h>
#include <stdlib.h>

#define FEWEST 4
#define MOST 64
/* Peaks below this are listed only to make up the FEWEST. */
#define FAINT (-0.2f)
/* A peak below the threshold spreads no further than this, in cells. */
#define FAINT_REACH 2

/* A box ends at this share of the way from 1 to its peak's excess. */
#define EDGE 0.64f
#define LOWEST_EDGE 1.3f
/* Cells join a box that they touch from this share of its edge's excess. */
#define JOIN 0.85f

enum
{
  FREE = 0,
  SHADED = 255, /* beside a blob, so no peak of its own */
};

static const gint steps[][2] = { { -1, 0 }, { 0, -1 }, { 1, 0 }, { 0, 1 } };

typedef struct
{
  const gfloat *excess;
  gint columns, rows;
  guint8 *owners; /* FREE, SHADED, or a blob's number from 1 */
  gint *members; /* the cells of the last blob */
  gint n_members;
} Cells;

/* The cell @x and @y from @cell, or -1 beyond the border. */
static gint
beside (const Cells *cells, gint cell, gint x, gint y)
{
  g_assert (cells->columns > 0);
  x += cell % cells->columns;
  y += cell / cells->columns;
  return x >= 0 && x < cells->columns && y >= 0 && y < cells->rows
      ? y * cells->columns + x
      : -1;
}

static gfloat
find_edge (const Cells *cells, gint peak)
{
  gfloat squares = 0, sum = 0;

  for (gint i = 0; i < 9; i++) {
    gint cell = beside (cells, peak, i % 3 - 1, i / 3 - 1);
    gfloat excess = cell < 0 ? 0 : cells->excess[cell];

    squares += excess * excess;
    sum += excess;
  }
  return MAX (1 + EDGE * (squares / sum - 1), LOWEST_EDGE);
}

/* Claims the cells round @peak as blob @number. Returns the best blob that it
 * ran into, or FREE. */
static guint8
flood (Cells *cells, gint peak, gfloat edge, gint reach, guint8 number)
{
  guint8 touched = SHADED;

  cells->members[0] = peak;
  cells->n_members = 1;
  cells->owners[peak] = number;
  for (gint i = 0; i < cells->n_members; i++) {
    for (gint s = 0; s < 4; s++) {
      gint next = beside (cells, cells->members[i], steps[s][0], steps[s][1]);

      if (next < 0 || cells->excess[next] < edge ||
          cells->owners[next] == number ||
          abs (next % cells->columns - peak % cells->columns) > reach ||
          abs (next / cells->columns - peak / cells->columns) > reach)
        continue;
      if (cells->owners[next] == FREE || cells->owners[next] == SHADED) {
        cells->owners[next] = number;
        cells->members[cells->n_members++] = next;
      } else {
        touched = MIN (touched, cells->owners[next]);
      }
    }
  }
  return touched == SHADED ? FREE : touched;
}

/* Widens @box round @cell, to where the excess crosses @edge on each side. */
static void
enclose (const Cells *cells, gint cell, gfloat edge, NoveltyBox *box)
{
  gint row = cell / cells->columns;
  gfloat x = (gfloat) (cell % cells->columns) + 0.5f, y = (gfloat) row + 0.5f;
  gfloat columns = (gfloat) cells->columns, rows = (gfloat) cells->rows;
  gfloat inside = cells->excess[cell], reach[4];

  for (gint s = 0; s < 4; s++) {
    gint next = beside (cells, cell, steps[s][0], steps[s][1]);
    gboolean crosses = next >= 0 && inside > edge && cells->excess[next] < edge;

    reach[s] =
        crosses ? (inside - edge) / (inside - cells->excess[next]) : 0.5f;
  }

  NoveltyBox own = { (x - reach[0]) / columns, (y - reach[1]) / rows,
    (x + reach[2]) / columns, (y + reach[3]) / rows };

  *box = novelty_box_union (box, &own);
}

static void
shade (Cells *cells, gint centre)
{
  for (gint i = 0; i < 9; i++) {
    gint cell = beside (cells, centre, i % 3 - 1, i / 3 - 1);

    if (cell >= 0 && cells->owners[cell] == FREE)
      cells->owners[cell] = SHADED;
  }
}

static gint
find_peak (const Cells *cells, const gfloat *evidence)
{
  gfloat best = -INFINITY;
  gint peak = -1;

  for (gint i = 0; i < cells->columns * cells->rows; i++) {
    if (evidence[i] > best && cells->owners[i] == FREE) {
      best = evidence[i];
      peak = i;
    }
  }
  return peak;
}

void
novelty_find_blobs (GArray *candidates, const gfloat *evidence,
    const gfloat *excess, guint columns, guint rows)
{
  g_autofree guint8 *owners = g_malloc0 ((gsize) columns * rows);
  g_autofree gint *members = g_new (gint, (gsize) columns * rows);
  Cells cells = { excess, (gint) columns, (gint) rows, owners, members, 0 };
  struct
  {
    guint candidate;
    gfloat edge;
  } blobs[MOST + 1] = { 0 };

  for (guint8 number = 1; number <= MOST; number++) {
    gint peak = find_peak (&cells, evidence);

    if (peak < 0 || (candidates->len >= FEWEST && evidence[peak] < FAINT))
      break;

    NoveltyCandidate fresh = { .box = { 1, 1, 0, 0 },
      .evidence = evidence[peak] };
    gboolean strong = fresh.evidence > 0;
    gfloat edge = find_edge (&cells, peak);
    guint8 touched =
        flood (&cells, peak, edge, strong ? G_MAXINT : FAINT_REACH, number);

    /* What touches a blob is another part of that object, or its halo. */
    if (touched) {
      blobs[number] = blobs[touched];
      edge = MAX (edge, JOIN * blobs[touched].edge);
    } else {
      blobs[number].candidate = candidates->len;
      blobs[number].edge = edge;
      g_array_append_val (candidates, fresh);
    }

    NoveltyBox *box =
        &g_array_index (candidates, NoveltyCandidate, blobs[number].candidate)
             .box;

    for (gint i = 0; i < cells.n_members; i++) {
      if (!touched || (strong && excess[members[i]] >= edge))
        enclose (&cells, members[i], edge, box);
      shade (&cells, members[i]);
    }
  }
}
