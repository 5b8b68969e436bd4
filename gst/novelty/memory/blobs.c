/* SPDX-License-Identifier: LGPL-2.1-or-later */

#include "blobs.h"

#include <math.h>
#include <stdlib.h>

#define FEWEST 4
#define MOST 64
/* Peaks below this are listed only to make up the FEWEST. */
#define FAINT -0.2f
/* A box ends where the excess has fallen this share of the way to 1. */
#define EDGE 0.5f
#define LOWEST_EDGE 1.3f
/* A peak below the threshold spreads no further than this, in cells. */
#define FAINT_REACH 2

enum
{
  FREE = 0,
  SHADED = 255, /* beside a blob, so no peak of its own */
};

typedef struct
{
  const gfloat *excess;
  gint columns, rows;
  guint8 *owners; /* FREE, SHADED, or a blob's number from 1 */
  gint *queue;
} Cells;

/* How far, in cells, the blob reaches from the centre of @inside towards that
 * of its neighbour @outside. */
static gfloat
crossing (const Cells *cells, gint inside, gint outside, gfloat level)
{
  gfloat high = cells->excess[inside], low = cells->excess[outside];

  return high > level && low < level ? (high - level) / (high - low) : 0.5f;
}

/* Claims the cells round @peak as blob @number. Returns how many, and through
 * @touched a blob that it ran into. */
static gint
flood (Cells *cells, gint peak, gint reach, guint8 number, NoveltyBox *box,
    guint8 *touched)
{
  static const gint steps[][2] = { { -1, 0 }, { 0, -1 }, { 1, 0 }, { 0, 1 } };
  gint columns = cells->columns, count = 1;
  gint peak_x = peak % columns, peak_y = peak / columns;
  gfloat height = 0, weights = 0;

  for (gint y = MAX (peak_y - 1, 0); y <= MIN (peak_y + 1, cells->rows - 1);
       y++) {
    for (gint x = MAX (peak_x - 1, 0); x <= MIN (peak_x + 1, columns - 1);
         x++) {
      height += cells->excess[y * columns + x] * cells->excess[y * columns + x];
      weights += cells->excess[y * columns + x];
    }
  }

  gfloat level = MAX (1 + EDGE * (height / weights - 1), LOWEST_EDGE);
  gfloat sides[4] = { INFINITY, INFINITY, -INFINITY, -INFINITY };

  cells->queue[0] = peak;
  cells->owners[peak] = number;
  for (gint i = 0; i < count; i++) {
    gint cell = cells->queue[i], at[2] = { cell % columns, cell / columns };

    for (gint s = 0; s < 4; s++) {
      gint x = at[0] + steps[s][0], y = at[1] + steps[s][1],
           next = y * columns + x;
      gboolean exists = x >= 0 && x < columns && y >= 0 && y < cells->rows;
      gfloat out = exists ? crossing (cells, cell, next, level) : 0.5f,
             centre = (gfloat) at[s % 2] + 0.5f;

      sides[s] =
          s < 2 ? MIN (sides[s], centre - out) : MAX (sides[s], centre + out);
      if (!exists || cells->excess[next] < level ||
          cells->owners[next] == number || abs (x - peak_x) > reach ||
          abs (y - peak_y) > reach)
        continue;
      if (cells->owners[next] != FREE && cells->owners[next] != SHADED) {
        *touched = cells->owners[next];
        continue;
      }
      cells->owners[next] = number;
      cells->queue[count++] = next;
    }
  }
  *box = (NoveltyBox){ sides[0] / (gfloat) columns,
    sides[1] / (gfloat) cells->rows, sides[2] / (gfloat) columns,
    sides[3] / (gfloat) cells->rows };
  return count;
}

static void
shade (Cells *cells, gint count)
{
  for (gint i = 0; i < count; i++) {
    gint column = cells->queue[i] % cells->columns,
         row = cells->queue[i] / cells->columns;

    for (gint y = MAX (row - 1, 0); y <= MIN (row + 1, cells->rows - 1); y++)
      for (gint x = MAX (column - 1, 0);
           x <= MIN (column + 1, cells->columns - 1); x++)
        if (cells->owners[y * cells->columns + x] == FREE)
          cells->owners[y * cells->columns + x] = SHADED;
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
  g_autofree gint *queue = g_new (gint, (gsize) columns * rows);
  Cells cells = { excess, (gint) columns, (gint) rows, owners, queue };
  guint listed_as[MOST + 1];

  for (guint8 number = 1; number <= MOST; number++) {
    gint peak = find_peak (&cells, evidence);

    if (peak < 0 || (candidates->len >= FEWEST && evidence[peak] < FAINT))
      break;

    NoveltyCandidate candidate = { .evidence = evidence[peak] };
    gboolean strong = candidate.evidence > 0;
    guint8 touched = FREE;

    shade (&cells,
        flood (&cells, peak, strong ? G_MAXINT : FAINT_REACH, number,
            &candidate.box, &touched));
    listed_as[number] = touched ? listed_as[touched] : candidates->len;
    if (!touched) {
      g_array_append_val (candidates, candidate);
    } else if (strong) {
      /* Another part of an object that has its box already. */
      NoveltyBox *whole =
          &g_array_index (candidates, NoveltyCandidate, listed_as[number]).box;

      *whole = novelty_box_union (whole, &candidate.box);
    }
  }
}
