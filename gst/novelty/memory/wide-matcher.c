/* SPDX-License-Identifier: LGPL-2.1-or-later */

#include "wide-matcher.h"
#include "vision/simd.h"

#include <math.h>

/* Vectors are padded to a multiple of this, so that loops have no tail. */
#define STEP 32
/* Cells of a row that are compared with another cell at once. */
#define GROUP 4

/* A view with each cell's numbers side by side, and room for a last group. */
typedef struct
{
  gint16 *vectors;
  gint32 *squares;
} Cells;

struct _NoveltyWideMatcher
{
  gssize columns, rows, first, planes, steps;
  Cells query, tried;
  gint32 *best; /* the least squared distance, less the query's own square */
};

static Cells
cells_new (gssize count, gssize length)
{
  return (Cells){ g_new0 (gint16, (count + GROUP) * length),
    g_new0 (gint32, count) };
}

NoveltyWideMatcher *
novelty_wide_matcher_new (const NoveltyShape *shape)
{
  NoveltyWideMatcher *m = g_new (NoveltyWideMatcher, 1);
  gssize cells = (gssize) shape->columns * shape->rows,
         steps = (shape->n_learned + STEP - 1) / STEP;

  *m = (NoveltyWideMatcher){
    .columns = shape->columns,
    .rows = shape->rows,
    .first = shape->length - shape->n_learned,
    .planes = shape->n_learned,
    .steps = steps,
    .query = cells_new (cells, steps * STEP),
    .tried = cells_new (cells, steps * STEP),
    .best = g_new (gint32, cells),
  };
  return m;
}

void
novelty_wide_matcher_free (NoveltyWideMatcher *matcher)
{
  g_free (matcher->query.vectors);
  g_free (matcher->query.squares);
  g_free (matcher->tried.vectors);
  g_free (matcher->tried.squares);
  g_free (matcher->best);
  g_free (matcher);
}

NOVELTY_INLINE void
gather (const NoveltyWideMatcher *m, const Cells *to, const guint8 *values)
{
  gssize cells = m->columns * m->rows, length = m->steps * STEP,
         planes = m->planes;

  values += m->first * cells;
  for (gssize i = 0; i < cells; i++) {
    gint16 *restrict vector = to->vectors + i * length;
    gint32 square = 0;

    for (gssize c = 0; c < planes; c++)
      vector[c] = values[c * cells + i];
    for (gssize c = 0; c < length; c++)
      square += vector[c] * vector[c];
    to->squares[i] = square;
  }
}

/* Compares the group that starts at column @x of row @y with cell @other, which
 * lies in column @other_x. */
NOVELTY_INLINE void
try_cell (
    NoveltyWideMatcher *m, gssize x, gssize y, gssize other_x, gssize other)
{
  gssize length = m->steps * STEP, cell = y * m->columns + x;
  const gint16 *a = m->query.vectors + cell * length,
               *b = m->tried.vectors + other * length;
  gint32 dots[GROUP] = { 0 };

  for (gssize c = 0; c < length; c++)
    for (gssize k = 0; k < GROUP; k++)
      dots[k] += a[k * length + c] * b[c];
  for (gssize k = 0; k < GROUP; k++)
    if (x + k < m->columns && ABS (x + k - other_x) <= NOVELTY_WIDE_REACH_X)
      m->best[cell + k] =
          MIN (m->best[cell + k], m->tried.squares[other] - 2 * dots[k]);
}

NOVELTY_VECTORISED static void
wide_matcher_try_views (NoveltyWideMatcher *m, const guint8 *values,
    const guint8 *const *views, guint n_views)
{
  gather (m, &m->query, values);
  for (guint v = 0; v < n_views; v++) {
    gather (m, &m->tried, views[v]);
    for (gssize y = 0; y < m->rows; y++) {
      gssize top = MAX (y - NOVELTY_WIDE_REACH_Y, 0),
             bottom = MIN (y + NOVELTY_WIDE_REACH_Y + 1, m->rows);

      for (gssize row = top; row < bottom; row++) {
        for (gssize x = 0; x < m->columns; x += GROUP) {
          gssize left = MAX (x - NOVELTY_WIDE_REACH_X, 0),
                 right = MIN (x + NOVELTY_WIDE_REACH_X + GROUP, m->columns);

          for (gssize column = left; column < right; column++)
            try_cell (m, x, y, column, row * m->columns + column);
        }
      }
    }
  }
}

void
novelty_wide_matcher_search (NoveltyWideMatcher *m, const guint8 *values,
    const guint8 *const *views, guint n_views, gfloat *distances)
{
  gssize cells = m->columns * m->rows;

  g_assert (n_views >= 1);
  for (gssize i = 0; i < cells; i++)
    m->best[i] = G_MAXINT32;
  wide_matcher_try_views (m, values, views, n_views);
  for (gssize i = 0; i < cells; i++)
    distances[i] = sqrtf ((gfloat) (m->best[i] + m->query.squares[i]));
}
