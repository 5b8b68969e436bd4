/* SPDX-License-Identifier: LGPL-2.1-or-later */

#include "matcher.h"
#include "vision/simd.h"

#include <math.h>
#include <stdlib.h>

/* How far a match may lie, in cells. Cameras pan more than they tilt. */
#define REACH_X 6
#define REACH_Y 2
#define SHIFTS ((2 * REACH_X + 1) * (2 * REACH_Y + 1))

/* A cost is a quarter of a squared distance, in 16 bits. Each channel adds up
 * to 16256, so the sum is capped after every GROUP channels. */
#define VALUE_SHIFT 7
#define GROUP 3
#define MAX_COST 16383

/* The cost of a shift, for each squared cell. */
#define SLACK_X 1.f
#define SLACK_Y 9.f
#define STIFF 200.f

/* A pan leaves level edges as they are, so they show less of alignment. */
#define UPRIGHT_DISCOUNT 8

/* Cells are compared BLOCK at a time, as one long row. */
#define BLOCK 64

typedef struct
{
  gint x, y;
  guint16 cost;
} Shift;

struct _NoveltyMatcher
{
  gssize columns, cells, length;
  gssize padded, planes; /* @cells and @length, rounded up */
  gssize margin, stride; /* of the planes of @tried */
  gint16 *query, *tried;
  Shift *shifts; /* nearest first */
  guint16 *outside; /* for each shift and cell, MAX_COST to rule it out, or 0 */
  guint16 *best, *found;
  gfloat *squares;
};

static gint
by_length (gconstpointer a, gconstpointer b, gpointer data)
{
  const Shift *first = a, *second = b;

  return first->x * first->x + first->y * first->y - second->x * second->x -
      second->y * second->y;
}

NoveltyMatcher *
novelty_matcher_new (const NoveltyShape *shape)
{
  NoveltyMatcher *m = g_new0 (NoveltyMatcher, 1);

  m->columns = shape->columns;
  m->cells = m->columns * shape->rows;
  m->length = shape->length;
  m->padded = (m->cells + BLOCK - 1) / BLOCK * BLOCK;
  m->planes = (m->length + GROUP - 1) / GROUP * GROUP;
  m->margin = REACH_Y * m->columns + REACH_X;
  m->stride = m->padded + m->margin;
  m->query = g_new0 (gint16, m->planes * m->padded);
  m->tried = g_new0 (gint16, m->planes * m->stride + m->margin);
  m->shifts = g_new (Shift, (gsize) SHIFTS);
  m->outside = g_new (guint16, m->padded * SHIFTS);
  m->best = g_new (guint16, m->padded);
  m->found = g_new (guint16, m->padded);
  m->squares = g_new (gfloat, 3 * m->cells);

  for (gint s = 0; s < SHIFTS; s++)
    m->shifts[s] = (Shift){ s % (2 * REACH_X + 1) - REACH_X,
      s / (2 * REACH_X + 1) - REACH_Y, 0 };
  g_qsort_with_data (m->shifts, SHIFTS, sizeof (Shift), by_length, NULL);
  for (gint s = 0; s < SHIFTS; s++) {
    for (gssize cell = 0; cell < m->padded; cell++) {
      gssize x = cell % m->columns + m->shifts[s].x,
             y = cell / m->columns + m->shifts[s].y;

      m->outside[s * m->padded + cell] =
          x < 0 || x >= m->columns || y < 0 || y >= shape->rows ? MAX_COST : 0;
    }
  }
  return m;
}

void
novelty_matcher_free (NoveltyMatcher *matcher)
{
  g_free (matcher->query);
  g_free (matcher->tried);
  g_free (matcher->shifts);
  g_free (matcher->outside);
  g_free (matcher->best);
  g_free (matcher->found);
  g_free (matcher->squares);
  g_free (matcher);
}

NOVELTY_INLINE void
widen (const NoveltyMatcher *m, gint16 *restrict planes, gssize stride,
    const guint8 *restrict values)
{
  gssize cells = m->cells;

  for (gssize c = 0; c < m->length; c++)
    for (gssize i = 0; i < cells; i++)
      planes[c * stride + i] = (gint16) (values[c * cells + i] << VALUE_SHIFT);
}

NOVELTY_INLINE guint16
square (gint16 a, gint16 b)
{
  gint16 difference = (gint16) (a - b);

  return (guint16) novelty_scale16 (difference, difference);
}

NOVELTY_INLINE void
try_shift (NoveltyMatcher *m, gssize block, gint s, guint16 name)
{
  const Shift *shift = &m->shifts[s];
  const gint16 *a = m->query + block,
               *b = m->tried + m->margin + block + shift->y * m->columns +
      shift->x;
  const guint16 *outside = m->outside + s * m->padded + block;
  guint16 *best = m->best + block, *found = m->found + block;
  gssize p = m->padded, q = m->stride;
  guint16 costs[BLOCK], extra = MIN (shift->cost, MAX_COST);

  for (gssize i = 0; i < BLOCK; i++)
    costs[i] = extra | outside[i];

  for (gssize c = m->planes; c > 0;
       c -= GROUP, a += GROUP * p, b += GROUP * q) {
    for (gssize i = 0; i < BLOCK; i++) {
      guint16 sum = costs[i] + square (a[i], b[i]) +
          square (a[p + i], b[q + i]) + square (a[2 * p + i], b[2 * q + i]);

      costs[i] = sum < MAX_COST ? sum : (guint16) MAX_COST;
    }
  }

  NOVELTY_INDEPENDENT
  for (gssize i = 0; i < BLOCK; i++) {
    guint16 cost = costs[i], before = best[i], was = found[i];

    found[i] = cost < before ? name : was;
    best[i] = cost < before ? cost : before;
  }
}

NOVELTY_VECTORISED static void
matcher_try_views (NoveltyMatcher *m, const guint8 *values,
    const guint8 *const *views, guint n_views)
{
  widen (m, m->query, m->padded, values);
  for (gssize i = 0; i < m->padded; i++)
    m->best[i] = i < m->cells ? G_MAXUINT16 : 0;

  for (guint v = 0; v < n_views; v++) {
    widen (m, m->tried + m->margin, m->stride, views[v]);
    for (gssize block = 0; block < m->padded; block += BLOCK) {
      guint16 worst = 0;

      for (gssize i = block; i < block + BLOCK; i++)
        worst = MAX (worst, m->best[i]);
      for (gint s = 0; s < SHIFTS; s++)
        if (m->shifts[s].cost < worst)
          try_shift (m, block, s, (guint16) (v * SHIFTS + s));
    }
  }
}

void
novelty_matcher_search (NoveltyMatcher *m, const guint8 *values,
    const guint8 *const *views, guint n_views, gfloat stiffness,
    gfloat *distances, NoveltyOrigin *origins)
{
  g_assert (n_views >= 1 && n_views <= NOVELTY_MATCHER_MAX_VIEWS);

  for (Shift *shift = m->shifts; shift < m->shifts + (gsize) SHIFTS; shift++)
    shift->cost = (guint16) ((SLACK_X + stiffness * STIFF) *
            (gfloat) (shift->x * shift->x) +
        (SLACK_Y + stiffness * STIFF) * (gfloat) (shift->y * shift->y));
  matcher_try_views (m, values, views, n_views);

  /* The search rounds and caps, so measure its winners again. */
  for (gssize cell = 0; cell < m->cells; cell++) {
    const Shift *shift = &m->shifts[m->found[cell] % SHIFTS];
    NoveltyOrigin origin = { m->found[cell] / SHIFTS,
      cell + shift->y * m->columns + shift->x };
    const guint8 *a = values + cell, *b = views[origin.view] + origin.cell;
    gint squared = 4 * shift->cost;

    for (gssize i = 0; i < m->length * m->cells; i += m->cells)
      squared += (a[i] - b[i]) * (a[i] - b[i]);
    distances[cell] = sqrtf ((gfloat) squared);
    origins[cell] = origin;
  }
}

/* The squared distance between each of @count cells of two views. */
NOVELTY_VECTORISED static void
matcher_compare (const NoveltyMatcher *m, gfloat *restrict squares,
    const guint8 *a, const guint8 *b, gssize count)
{
  for (gssize i = 0; i < count; i++)
    squares[i] = 0;
  for (gssize c = 0; c < m->length; c++, a += m->cells, b += m->cells)
    for (gssize i = 0; i < count; i++)
      squares[i] += (gfloat) ((a[i] - b[i]) * (a[i] - b[i]));
}

gfloat
novelty_matcher_alignment (NoveltyMatcher *m, const guint8 *values,
    const guint8 *other, gfloat tolerance, gfloat noise)
{
  /* So that a few strong edges do not speak for the whole view. */
  const gfloat most_detail = 2000;
  gfloat *change = m->squares, *across = change + m->cells,
         *down = across + m->cells;
  gssize count = m->cells - m->columns;
  gfloat aligned = 1, all = 1;

  /* A shift of a whole cell would change a cell by its detail. */
  matcher_compare (m, change, values, other, count);
  matcher_compare (m, across, values, values + 1, count);
  matcher_compare (m, down, values, values + m->columns, count);
  for (gssize row = 0; row < count; row += m->columns) {
    for (gssize i = row; i < row + m->columns - 1; i++) {
      gfloat detail = MAX (across[i], down[i] / UPRIGHT_DISCOUNT),
             weight = MIN (detail, most_detail);

      all += weight;
      aligned += change[i] < tolerance * tolerance * detail + noise * noise
          ? weight
          : 0;
    }
  }
  return aligned / all;
}
