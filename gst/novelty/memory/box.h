/* SPDX-License-Identifier: LGPL-2.1-or-later */

#pragma once

#include <glib.h>

/* A rectangle, in fractions of the frame's width and height. */
typedef struct
{
  gfloat left, top, right, bottom;
} NoveltyBox;

static inline gfloat
novelty_box_x (const NoveltyBox *box)
{
  return (box->left + box->right) / 2;
}

static inline gfloat
novelty_box_y (const NoveltyBox *box)
{
  return (box->top + box->bottom) / 2;
}

static inline gfloat
novelty_box_area (const NoveltyBox *box)
{
  return (box->right - box->left) * (box->bottom - box->top);
}

/* The area that two boxes share. */
static inline gfloat
novelty_box_overlap (const NoveltyBox *a, const NoveltyBox *b)
{
  gfloat width = MIN (a->right, b->right) - MAX (a->left, b->left);
  gfloat height = MIN (a->bottom, b->bottom) - MAX (a->top, b->top);

  return MAX (width, 0) * MAX (height, 0);
}

static inline NoveltyBox
novelty_box_union (const NoveltyBox *a, const NoveltyBox *b)
{
  return (NoveltyBox){ MIN (a->left, b->left), MIN (a->top, b->top),
    MAX (a->right, b->right), MAX (a->bottom, b->bottom) };
}

static inline NoveltyBox
novelty_box_of_cell (guint cell, guint columns, guint rows)
{
  guint row = cell / columns;
  gfloat x = (gfloat) (cell % columns), y = (gfloat) row;

  return (NoveltyBox){ x / (gfloat) columns, y / (gfloat) rows,
    (x + 1) / (gfloat) columns, (y + 1) / (gfloat) rows };
}
