/* SPDX-License-Identifier: LGPL-2.1-or-later */

#include "font.h"

#include <pango/pangocairo.h>

#define FIRST_CHARACTER ' '
#define LAST_CHARACTER '~'

typedef struct
{
  Stencil stencil;
  gint left, top; /* from the pen on the baseline */
  gint advance;
} Glyph;

struct _Font
{
  Glyph glyphs[LAST_CHARACTER - FIRST_CHARACTER + 1];
};

static PangoLayout *
new_text_layout (gint pixel_size)
{
  /* The default font map would outlive the streaming thread. */
  PangoFontMap *map = pango_cairo_font_map_new ();
  PangoContext *context = pango_font_map_create_context (map);
  PangoFontDescription *face = pango_font_description_from_string ("Sans Bold");
  cairo_font_options_t *options = cairo_font_options_create ();

  /* Stems on whole pixels are what keeps the smallest sizes legible. */
  cairo_font_options_set_antialias (options, CAIRO_ANTIALIAS_GRAY);
  cairo_font_options_set_hint_style (options, CAIRO_HINT_STYLE_FULL);
  pango_cairo_context_set_font_options (context, options);
  pango_font_description_set_absolute_size (face, pixel_size * PANGO_SCALE);
  pango_context_set_font_description (context, face);

  PangoLayout *text = pango_layout_new (context);

  cairo_font_options_destroy (options);
  pango_font_description_free (face);
  g_object_unref (context);
  g_object_unref (map);
  return text;
}

static void
glyph_init (
    Glyph *glyph, const PixelLayout *layout, PangoLayout *text, gchar character)
{
  PangoRectangle ink, logical;

  pango_layout_set_text (text, &character, 1);
  pango_layout_get_pixel_extents (text, &ink, &logical);
  glyph->left = ink.x;
  glyph->top = ink.y - PANGO_PIXELS (pango_layout_get_baseline (text));
  glyph->advance = logical.width;

  cairo_surface_t *surface =
      cairo_image_surface_create (CAIRO_FORMAT_A8, ink.width, ink.height);
  cairo_t *cr = cairo_create (surface);

  cairo_move_to (cr, -ink.x, -ink.y);
  pango_cairo_show_layout (cr, text);
  cairo_destroy (cr);
  cairo_surface_flush (surface);
  stencil_init (&glyph->stencil, layout, cairo_image_surface_get_data (surface),
      cairo_image_surface_get_stride (surface), ink.width, ink.height);
  cairo_surface_destroy (surface);
}

Font *
font_new (const PixelLayout *layout, gint pixel_size)
{
  Font *font = g_new (Font, 1);
  PangoLayout *text = new_text_layout (pixel_size);

  for (guint i = 0; i < G_N_ELEMENTS (font->glyphs); i++)
    glyph_init (&font->glyphs[i], layout, text, (gchar) (FIRST_CHARACTER + i));
  g_object_unref (text);
  return font;
}

void
font_free (Font *font)
{
  for (guint i = 0; i < G_N_ELEMENTS (font->glyphs); i++)
    stencil_clear (&font->glyphs[i].stencil);
  g_free (font);
}

static const Glyph *
find_glyph (const Font *font, gchar character)
{
  g_assert (g_ascii_isprint (character));

  return &font->glyphs[character - FIRST_CHARACTER];
}

gint
font_get_cap_height (const Font *font)
{
  return -find_glyph (font, 'H')->top;
}

gint
font_measure (const Font *font, const gchar *text)
{
  gint width = 0;

  for (; *text; text++)
    width += find_glyph (font, *text)->advance;
  return width;
}

void
font_draw (const Font *font, const Canvas *canvas, gint x, gint baseline,
    const gchar *text, const Ink *ink)
{
  for (; *text; text++) {
    const Glyph *glyph = find_glyph (font, *text);

    canvas_stamp (
        canvas, x + glyph->left, baseline + glyph->top, &glyph->stencil, ink);
    x += glyph->advance;
  }
}
