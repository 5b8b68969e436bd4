/* SPDX-License-Identifier: LGPL-2.1-or-later */

#include "figures.h"

#include <math.h>

/* In SVG units, which are whole numbers so that no locale can spell them. */
#define PLOT_WIDTH 4000
#define PLOT_HEIGHT 3000
#define MARGIN 650
#define PANEL (PLOT_WIDTH + MARGIN + 250)
#define LEGEND 1900

static const gchar *const colours[] = { "#000000", "#e69f00", "#56b4e9",
  "#009e73", "#d55e00", "#cc79a7" };

typedef struct
{
  gchar *label;
  guint trials;
  /* For each view, a gint: how many more trials it made right than wrong. A
   * trial that has ended keeps its last guess. */
  GArray *gains;
} Curve;

struct _Figures
{
  GArray *curves;
  guint longest;
};

static void
clear_curve (gpointer data)
{
  Curve *curve = data;

  g_free (curve->label);
  g_array_unref (curve->gains);
}

Figures *
figures_new (void)
{
  Figures *self = g_new (Figures, 1);

  *self = (Figures){ g_array_new (FALSE, FALSE, sizeof (Curve)), 1 };
  g_array_set_clear_func (self->curves, clear_curve);
  return self;
}

void
figures_free (Figures *self)
{
  g_array_unref (self->curves);
  g_free (self);
}

void
figures_add_curve (Figures *self, const gchar *label)
{
  Curve curve = { g_markup_escape_text (label, -1), 0,
    g_array_new (FALSE, TRUE, sizeof (gint)) };

  g_array_append_val (self->curves, curve);
}

void
figures_add_trial (Figures *self, const GArray *best, gint answer)
{
  Curve *curve = &g_array_index (self->curves, Curve, self->curves->len - 1);
  gint was_right = 0;

  curve->trials++;
  self->longest = MAX (self->longest, best->len);
  g_array_set_size (curve->gains, self->longest);
  for (guint i = 0; i < best->len; i++) {
    gint is_right = g_array_index (best, gint, i) == answer;

    g_array_index (curve->gains, gint, i) += is_right - was_right;
    was_right = is_right;
  }
}

static gint
x_of (const Figures *self, guint views)
{
  return (gint) ((guint64) PLOT_WIDTH * views / self->longest);
}

static void
draw_curve (const Figures *self, GString *svg, guint index, gboolean averaged)
{
  const Curve *curve = &g_array_index (self->curves, Curve, index);
  gdouble right = 0, sum = 0;

  g_string_append_printf (svg,
      "<polyline fill='none' stroke='%s' stroke-width='18' points='",
      colours[index % G_N_ELEMENTS (colours)]);
  for (guint i = 0; i < self->longest; i++) {
    right += i < curve->gains->len ? g_array_index (curve->gains, gint, i) : 0;
    sum += right;

    gdouble accuracy =
        (averaged ? sum / (i + 1) : right) / MAX (curve->trials, 1);

    g_string_append_printf (svg, "%d,%ld ", x_of (self, i + 1),
        lrint (PLOT_HEIGHT * (1 - accuracy)));
  }
  g_string_append (svg, "'/>\n");
}

/* 1, 2 or 5 times a power of ten, to give at most five steps. */
static guint
tick_step (guint longest)
{
  guint step = 1;

  for (guint i = 0; longest / step > 5; i++)
    step = i % 3 == 1 ? step * 5 / 2 : step * 2;
  return step;
}

static void
draw_axes (
    const Figures *self, GString *svg, const gchar *title, const gchar *across)
{
  for (gint tenths = 0; tenths <= 10; tenths += 2) {
    gint y = PLOT_HEIGHT * (10 - tenths) / 10;

    g_string_append_printf (svg,
        "<path d='M0 %dh%d' stroke='#ddd' stroke-width='8'/>"
        "<text x='-60' y='%d' text-anchor='end'>%d.%d</text>\n",
        y, PLOT_WIDTH, y + 45, tenths / 10, tenths % 10);
  }
  for (guint views = 0; views <= self->longest;
       views += tick_step (self->longest))
    g_string_append_printf (svg, "<text x='%d' y='%d'>%u</text>\n",
        x_of (self, views), PLOT_HEIGHT + 200, views);
  g_string_append_printf (svg,
      "<text x='%d' y='-180' font-weight='bold'>%s</text><text x='%d' "
      "y='%d'>%s</text>\n",
      PLOT_WIDTH / 2, title, PLOT_WIDTH / 2, PLOT_HEIGHT + 420, across);
}

static void
draw_panel (const Figures *self, GString *svg, gboolean averaged)
{
  g_string_append_printf (svg,
      "<g transform='translate(%d 450)' text-anchor='middle'>\n",
      MARGIN + (averaged ? PANEL : 0));
  if (averaged)
    draw_axes (self, svg, "Figure 7: mean accuracy within a budget",
        "budget, in views");
  else
    draw_axes (
        self, svg, "Figure 6: accuracy of the best guess", "cost, in views");
  for (guint i = self->curves->len; i-- > 0;)
    draw_curve (self, svg, i, averaged);
  g_string_append (svg, "</g>\n");
}

gchar *
figures_to_svg (const Figures *self)
{
  GString *svg = g_string_new (NULL);
  const gint width = 2 * PANEL + LEGEND, height = PLOT_HEIGHT + 1000;

  g_string_printf (svg,
      "<svg xmlns='http://www.w3.org/2000/svg' width='%d' height='%d' "
      "viewBox='0 0 %d %d' "
      "font-family='sans-serif' font-size='130'>\n<rect width='100%%' "
      "height='100%%' fill='white'/>\n",
      width / 10, height / 10, width, height);
  draw_panel (self, svg, FALSE);
  draw_panel (self, svg, TRUE);
  for (guint i = 0; i < self->curves->len; i++)
    g_string_append_printf (svg,
        "<g transform='translate(%d %u)'><path d='M0 -45h200' stroke='%s' "
        "stroke-width='30'/>"
        "<text x='260'>%s</text></g>\n",
        2 * PANEL, 550 + 220 * i, colours[i % G_N_ELEMENTS (colours)],
        g_array_index (self->curves, Curve, i).label);
  g_string_append (svg, "</svg>\n");
  return g_string_free (svg, FALSE);
}
