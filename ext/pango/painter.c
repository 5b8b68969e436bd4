/* SPDX-License-Identifier: LGPL-2.1-or-later */

#include "painter.h"

#include <math.h>

#include "font.h"
#include "heat-map.h"

#define PANEL_ALPHA 176

typedef enum
{
  INK_DARK,
  INK_WHITE,
  INK_GREY,
  INK_RED,
  INK_AMBER,
  INK_GREEN,
  INK_BLUE,
  N_INKS,
} InkName;

static const Rgb palette[N_INKS] = {
  [INK_DARK] = { 16, 18, 24 },
  [INK_WHITE] = { 255, 255, 255 },
  [INK_GREY] = { 176, 180, 188 },
  [INK_RED] = { 236, 32, 56 },
  [INK_AMBER] = { 255, 184, 0 },
  [INK_GREEN] = { 56, 208, 120 },
  [INK_BLUE] = { 72, 168, 255 },
};

/* Amber is kept for the states in which an absence of boxes means nothing. */
static const struct
{
  const gchar *text;
  InkName ink;
} state_looks[] = {
  [GST_NOVELTY_STATE_UNSCORED] = { "NO DETECTOR", INK_GREY },
  [GST_NOVELTY_STATE_SETTLING] = { "CAMERA SETTLING", INK_AMBER },
  [GST_NOVELTY_STATE_LEARNING] = { "LEARNING", INK_BLUE },
  [GST_NOVELTY_STATE_INSPECTING] = { "INSPECTING", INK_GREEN },
  [GST_NOVELTY_STATE_UNKNOWN_PLACE] = { "UNKNOWN PLACE", INK_AMBER },
  [GST_NOVELTY_STATE_COVERED] = { "LENS COVERED", INK_AMBER },
  [GST_NOVELTY_STATE_DARK] = { "TOO DARK", INK_AMBER },
};

struct _Painter
{
  PixelLayout layout;
  Canvas canvas;
  Ink inks[N_INKS];
  Font *font;
  HeatMap *heat_map;

  /* In pixels, and even, so that edges fall between chroma samples. */
  gint line, margin, padding, chip_height;
};

Painter *
painter_new (const GstVideoInfo *info)
{
  Painter *self = g_new0 (Painter, 1);
  gint side = MIN (info->width, info->height);
  gint font_size = 7 + side / 48;

  pixel_layout_init (&self->layout, info);
  self->canvas.layout = &self->layout;
  for (guint i = 0; i < N_INKS; i++)
    ink_init (&self->inks[i], &self->layout, palette[i]);
  self->font = font_new (&self->layout, font_size);
  self->heat_map = heat_map_new (&self->layout);

  self->line = 2 * MAX (side / 540, 1);
  self->margin = 2 * MAX (side / 100, 1);
  self->padding = 2 * (font_size / 5);
  self->chip_height = GST_ROUND_UP_2 (font_size * 5 / 4);
  return self;
}

void
painter_free (Painter *self)
{
  for (guint i = 0; i < N_INKS; i++)
    ink_clear (&self->inks[i]);
  font_free (self->font);
  heat_map_free (self->heat_map);
  g_free (self);
}

void
painter_begin (Painter *self, GstVideoFrame *frame)
{
  self->canvas.frame = frame;
}

void
painter_draw_heat_map (Painter *self, const GstNoveltyMap *map)
{
  heat_map_draw (self->heat_map, &self->canvas, map);
}

static void
fill (Painter *self, GstVideoRectangle area, InkName ink, guint8 alpha)
{
  canvas_fill (&self->canvas, area, &self->inks[ink], alpha);
}

static void
outline (Painter *self, GstVideoRectangle area, gint thickness, InkName ink)
{
  canvas_outline (
      &self->canvas, area, thickness, &self->inks[ink], ALPHA_OPAQUE);
}

static GstVideoRectangle
grow (GstVideoRectangle area, gint by)
{
  return (GstVideoRectangle){ area.x - by, area.y - by, area.w + 2 * by,
    area.h + 2 * by };
}

/* The part of @whole that @share stands for; NaN counts as 0. */
static gint
share_of (gint whole, gdouble share)
{
  return (gint) lround (whole * fmin (fmax (share, 0), 1));
}

/* A chip is a line of text on a plain ground. */
static GstVideoRectangle
measure_chip (const Painter *self, gint x, gint y, const gchar *text)
{
  gint width = font_measure (self->font, text) + 2 * self->padding;

  return (GstVideoRectangle){ x, y, GST_ROUND_UP_2 (width), self->chip_height };
}

static void
draw_chip (
    Painter *self, GstVideoRectangle chip, const gchar *text, InkName ground)
{
  InkName ink = ground == INK_RED || ground == INK_DARK ? INK_WHITE : INK_DARK;

  fill (self, chip, ground, ALPHA_OPAQUE);
  font_draw (self->font, &self->canvas,
      chip.x + (chip.w - font_measure (self->font, text)) / 2,
      chip.y + (chip.h + font_get_cap_height (self->font)) / 2, text,
      &self->inks[ink]);
}

static GstVideoRectangle
box_of (const GstNoveltyRegion *region)
{
  gint x = GST_ROUND_DOWN_2 (region->x), y = GST_ROUND_DOWN_2 (region->y);

  return (GstVideoRectangle){ x, y, GST_ROUND_UP_2 (region->x + region->w) - x,
    GST_ROUND_UP_2 (region->y + region->h) - y };
}

static void
outline_unless_novel (Painter *self, const GArray *regions, InkName ink)
{
  for (guint i = 0; i < regions->len; i++) {
    const GstNoveltyRegion *region =
        &g_array_index (regions, GstNoveltyRegion, i);

    if (!region->novel)
      outline (self, box_of (region), self->line / 2, ink);
  }
}

void
painter_draw_salient (Painter *self, const GArray *patches)
{
  outline_unless_novel (self, patches, INK_BLUE);
}

void
painter_draw_candidates (Painter *self, const GArray *regions)
{
  outline_unless_novel (self, regions, INK_WHITE);
}

static void
draw_box (Painter *self, const GstNoveltyRegion *region)
{
  GstVideoRectangle box = box_of (region);

  /* The pale lining keeps the box visible on red, and in grey video. */
  outline (self, grow (box, -self->line), self->line / 2, INK_WHITE);
  outline (self, box, self->line, INK_RED);
}

static void
draw_label_on (Painter *self, const GstNoveltyRegion *region,
    const gchar *prefix, InkName ground)
{
  const GstVideoInfo *info = &self->layout.info;
  GstVideoRectangle box = box_of (region);
  gint hundredths = share_of (100, region->score);
  gchar text[32];

  g_snprintf (text, sizeof (text), "%s#%u %d.%02d", prefix, region->id,
      hundredths / 100, hundredths % 100);

  GstVideoRectangle chip =
      measure_chip (self, box.x, box.y - self->chip_height, text);

  /* Above the box, or else below it, or else inside. */
  if (chip.y < 0)
    chip.y = box.y + box.h + chip.h <= info->height ? box.y + box.h : box.y;
  chip.x = MAX (MIN (chip.x, GST_ROUND_DOWN_2 (info->width - chip.w)), 0);
  draw_chip (self, chip, text, ground);
}

static void
draw_label (Painter *self, const GstNoveltyRegion *region)
{
  draw_label_on (self, region, "", INK_RED);
}

static void
for_each_novel (Painter *self, const GArray *regions,
    void (*draw) (Painter *, const GstNoveltyRegion *))
{
  /* Backwards, to leave the best on top. */
  for (guint i = regions->len; i-- > 0;) {
    const GstNoveltyRegion *region =
        &g_array_index (regions, GstNoveltyRegion, i);

    if (region->novel)
      draw (self, region);
  }
}

void
painter_draw_novel (Painter *self, const GArray *regions)
{
  for_each_novel (self, regions, draw_box);
  for_each_novel (self, regions, draw_label);
}

static void
draw_arm (Painter *self, const GstNoveltyArm *arm)
{
  const GstVideoInfo *info = &self->layout.info;
  GstNoveltyRegion region = { arm->x, arm->y, arm->w, arm->h, arm->belief,
    .id = arm->id };
  InkName ink = arm->chosen ? INK_GREEN : INK_WHITE;

  if (arm->visible) {
    outline (self, grow (box_of (&region), self->line / 2), self->line / 2,
        INK_DARK);
    outline (
        self, box_of (&region), arm->chosen ? self->line : self->line / 2, ink);
    draw_label_on (self, &region, "", ink);
  } else if (arm->chosen) {
    /* At the side of the frame towards which to turn. */
    region.x = arm->bearing < 0 ? 0 : info->width;
    region.y = info->height / 2;
    draw_label_on (self, &region, arm->bearing < 0 ? "< " : "> ", ink);
  }
}

void
painter_draw_arms (Painter *self, const GArray *arms)
{
  /* The chosen go on top. */
  for (gboolean chosen = FALSE; chosen <= TRUE; chosen++)
    for (guint i = 0; i < arms->len; i++)
      if (g_array_index (arms, GstNoveltyArm, i).chosen == chosen)
        draw_arm (self, &g_array_index (arms, GstNoveltyArm, i));
}

static void
draw_familiarity (Painter *self, gint x, gint y, gdouble familiarity)
{
  GstVideoRectangle chip = measure_chip (self, x, y, "100% familiar");
  GstVideoRectangle bar = { self->margin, y + chip.h,
    chip.x + chip.w - self->margin, 2 * self->line };
  gchar text[32];

  g_snprintf (
      text, sizeof (text), "%d%% familiar", share_of (100, familiarity));
  draw_chip (self, chip, text, INK_DARK);
  fill (self, bar, INK_DARK, ALPHA_OPAQUE);
  bar.w = share_of (bar.w, familiarity);
  fill (self, bar, INK_WHITE, ALPHA_OPAQUE);
}

static void
draw_warning (Painter *self, const gchar *reason)
{
  const GstVideoInfo *info = &self->layout.info;
  const gchar *headline = "NOT WATCHING";
  gint width = 2 * self->margin +
      MAX (measure_chip (self, 0, 0, headline).w,
          measure_chip (self, 0, 0, reason).w);
  gint height = self->chip_height + self->margin;
  GstVideoRectangle chip = { GST_ROUND_DOWN_2 ((info->width - width) / 2),
    GST_ROUND_DOWN_2 (info->height / 2) - height, width, height };

  outline (self, (GstVideoRectangle){ 0, 0, info->width, info->height },
      self->margin, INK_AMBER);
  outline (self,
      grow (
          (GstVideoRectangle){ chip.x, chip.y, width, 2 * height }, self->line),
      self->line, INK_AMBER);
  draw_chip (self, chip, headline, INK_AMBER);
  chip.y += height;
  draw_chip (self, chip, reason, INK_DARK);
}

void
painter_draw_state (Painter *self, GstNoveltyState state, gdouble familiarity)
{
  g_return_if_fail ((guint) state < G_N_ELEMENTS (state_looks));

  const gchar *text = state_looks[state].text;

  if (state_looks[state].ink == INK_AMBER) {
    draw_warning (self, text);
    return;
  }

  GstVideoRectangle chip =
      measure_chip (self, self->margin, self->margin, text);

  draw_chip (self, chip, text, state_looks[state].ink);
  if (state == GST_NOVELTY_STATE_LEARNING)
    draw_familiarity (self, chip.x + chip.w, chip.y, familiarity);
}

static void
draw_trace_column (Painter *self, GstVideoRectangle slot, TraceColumn column)
{
  g_return_if_fail ((guint) column.state < G_N_ELEMENTS (state_looks));

  InkName ink = state_looks[column.state].ink;
  gint height = MAX (share_of (slot.h, column.score), self->line / 2);

  /* A gap in the watch must not look like a calm stretch. */
  if (ink == INK_AMBER)
    height = slot.h;
  else if (ink == INK_GREEN && column.score > GST_NOVELTY_THRESHOLD)
    ink = INK_RED;
  fill (self,
      (GstVideoRectangle){ slot.x, slot.y + slot.h - height, slot.w, height },
      ink, ALPHA_OPAQUE);
}

void
painter_draw_trace (Painter *self, const Trace *trace)
{
  const GstVideoInfo *info = &self->layout.info;
  gint inset = self->margin + self->line;
  gint width =
      MIN (GST_ROUND_UP_2 (10 * self->chip_height), 2 * (info->width / 5));
  gint height = GST_ROUND_UP_2 (width / 5);
  GstVideoRectangle plot = { inset,
    GST_ROUND_DOWN_2 (info->height) - inset - height, width, height };
  GstVideoRectangle slot = plot;
  TraceColumn peak = { .score = -1 };

  fill (self, grow (plot, self->line), INK_DARK, PANEL_ALPHA);

  /* Columns narrower than a pixel share a slot, which shows their peak. */
  for (gint i = TRACE_COLUMNS - (gint) trace->length; i < TRACE_COLUMNS; i++) {
    if (trace->columns[i].score >= peak.score)
      peak = trace->columns[i];
    slot.x = plot.x + i * width / TRACE_COLUMNS;
    slot.w = plot.x + (i + 1) * width / TRACE_COLUMNS - slot.x;
    if (slot.w > 0) {
      draw_trace_column (self, slot, peak);
      peak.score = -1;
    }
  }

  plot.y += share_of (height, 1 - GST_NOVELTY_THRESHOLD);
  plot.h = self->line / 2;
  fill (self, plot, INK_WHITE, PANEL_ALPHA);
}
