#include "client/ui/ui_painter.h"

#include "client/platform/graphics/shapes.h"
#include "shared/base/text.h"

#include <stdio.h>
#include <string.h>

#define REFERENCE_HEIGHT 720.0F
#define LEGIBLE_UNIT 0.75F // small windows give up room before they give up this

UiPainter painter_make(DrawList *list, Font *font, Rect viewport, int32_t scale) {
    const float largest = fminf(viewport.width / UI_LEAST_WIDTH, viewport.height / UI_LEAST_HEIGHT);
    const float usual = fminf(fmaxf(viewport.height / REFERENCE_HEIGHT, LEGIBLE_UNIT), largest);
    return painter_with_unit(list, font, viewport, fminf(usual * (float)scale / 100, largest));
}

UiPainter painter_with_unit(DrawList *list, Font *font, Rect viewport, float unit) {
    return (UiPainter){list,
                       font,
                       transform_at((Vec2){viewport.x, viewport.y}, unit),
                       unit,
                       {0, 0, viewport.width / unit, viewport.height / unit}};
}

UiPainter painter_scaled(const UiPainter *painter, float scale) {
    return painter_with_unit(painter->list, painter->font,
                             painter_to_pixels(painter, painter->area), scale * painter->unit);
}

Vec2 painter_to_pixel(const UiPainter *painter, Vec2 point) {
    return transform_apply(painter->to_pixels, point);
}

Vec2 painter_from_pixel(const UiPainter *painter, Vec2 pixel) {
    return vec2_scale(vec2_sub(pixel, painter->to_pixels.origin), 1 / painter->unit);
}

Rect painter_to_pixels(const UiPainter *painter, Rect area) {
    const Vec2 corner = painter_to_pixel(painter, (Vec2){area.x, area.y});
    return (Rect){corner.x, corner.y, area.width * painter->unit, area.height * painter->unit};
}

void painter_panel(const UiPainter *painter, Rect area, float radius, Colour colour) {
    draw_list_add(painter->list,
                  (DrawCommand){DRAW_RECT, .rect = {painter_to_pixels(painter, area),
                                                    radius * painter->unit, colour}},
                  NULL, 0);
}

void painter_line(const UiPainter *painter, Vec2 from, Vec2 to, float width, Colour colour) {
    draw_list_add(painter->list,
                  (DrawCommand){DRAW_LINE, .line = {painter_to_pixel(painter, from),
                                                    painter_to_pixel(painter, to),
                                                    width * painter->unit, colour}},
                  NULL, 0);
}

void painter_sprite(const UiPainter *painter, SDL_Texture *texture, Rect area, Rect uv) {
    draw_list_add(
        painter->list,
        (DrawCommand){DRAW_SPRITE, .sprite = {texture, painter_to_pixels(painter, area), uv}}, NULL,
        0);
}

void painter_push_clip(const UiPainter *painter, Rect area) {
    draw_list_add(painter->list,
                  (DrawCommand){DRAW_PUSH_CLIP, .clip = painter_to_pixels(painter, area)}, NULL, 0);
}

void painter_pop_clip(const UiPainter *painter) {
    draw_list_add(painter->list, (DrawCommand){.kind = DRAW_POP_CLIP}, NULL, 0);
}

void painter_push_opacity(const UiPainter *painter, float opacity) {
    draw_list_add(painter->list, (DrawCommand){DRAW_PUSH_OPACITY, .opacity = opacity}, NULL, 0);
}

void painter_pop_opacity(const UiPainter *painter) {
    draw_list_add(painter->list, (DrawCommand){.kind = DRAW_POP_OPACITY}, NULL, 0);
}

void painter_callback(const UiPainter *painter, DrawCallback *callback, const void *argument,
                      size_t size) {
    draw_list_add(painter->list, (DrawCommand){DRAW_CALLBACK, .callback = callback}, argument,
                  size);
}

static TextStyle in_pixels(const UiPainter *painter, TextStyle style) {
    style.size *= painter->unit;
    style.max_width *= painter->unit;
    return style;
}

float painter_text(const UiPainter *painter, const char *text, Vec2 at, TextStyle style) {
    draw_list_add(painter->list,
                  (DrawCommand){DRAW_TEXT, .text = {painter->font, painter_to_pixel(painter, at),
                                                    in_pixels(painter, style)}},
                  text, strlen(text) + 1);
    return painter_measure(painter, text, style);
}

float painter_measure(const UiPainter *painter, const char *text, TextStyle style) {
    return font_measure(painter->font, text, in_pixels(painter, style)) / painter->unit;
}

float painter_number(const UiPainter *painter, int32_t number, Vec2 at, TextStyle style) {
    char text[16];
    snprintf(text, sizeof text, "%d", number);
    return painter_text(painter, text, at, style);
}

// Returns the width, and draws only if `draws`.
static float lay_out_digits(const UiPainter *painter, const char *text, Vec2 at, TextStyle style,
                            bool draws) {
    style.align = ALIGN_CENTRE;
    float width = 0;
    for (const char *next = text; text_next(&next) != 0; text = next) {
        char glyph[8];
        snprintf(glyph, sizeof glyph, "%.*s", (int)(next - text), text);
        const float room =
            painter_measure(painter, *text >= '0' && *text <= '9' ? "0" : glyph, style);
        if (draws) {
            painter_text(painter, glyph, (Vec2){at.x + width + room / 2, at.y}, style);
        }
        width += room;
    }
    return width;
}

void painter_digits(const UiPainter *painter, const char *text, Vec2 at, TextStyle style) {
    const float share = style.align == ALIGN_LEFT ? 0 : style.align == ALIGN_CENTRE ? 0.5F : 1;
    at.x -= share * lay_out_digits(painter, text, at, style, false);
    lay_out_digits(painter, text, at, style, true);
}

const char *painter_wrap(const UiPainter *painter, const char *text, TextStyle style, char *line,
                         size_t size) {
    const TextStyle real = in_pixels(painter, style);
    size_t length = font_fit(painter->font, text, real, real.max_width);
    size_t gap = length;
    while (text[length] != '\0' && gap > 0 && text[gap] != ' ') {
        gap--;
    }
    length = gap > 0 ? gap : length > 0 ? length : strlen(text);
    snprintf(line, size, "%.*s", (int)length, text);
    return text + length + strspn(text + length, " ");
}

float painter_key_cap(const UiPainter *painter, const char *label, Vec2 at, Align align,
                      float opacity) {
    const TextStyle style = {12, colour_fade(COLOUR_OUTLINE, opacity), .align = ALIGN_CENTRE};
    const float width = fmaxf(painter_measure(painter, label, style) + 12, 20);
    const Vec2 centre = {at.x + (align == ALIGN_LEFT ? width : -width) / 2, at.y};
    painter_panel(painter, rect_around(centre, width, 19), 5,
                  colour_fade(colour_rgb(0xECEAF4), opacity));
    painter_text(painter, label, centre, style);
    return width;
}

float painter_key_hint(const UiPainter *painter, const char *label, const char *meaning, Vec2 at) {
    const float cap = label[0] != '\0' ? painter_key_cap(painter, label, at, ALIGN_LEFT, 1) + 6 : 0;
    return cap + 14 +
           painter_text(painter, meaning, (Vec2){at.x + cap, at.y},
                        (TextStyle){13, .colour = COLOUR_MUTED});
}

typedef struct {
    Rect area;
    Colour colour;
} SolidRect;

static void draw_solid_rect(Canvas *canvas, const void *argument) {
    const SolidRect *rect = argument;
    shape_rect(canvas, rect->area, rect->colour);
}

void painter_solid_rect(const UiPainter *painter, Rect area, Colour colour) {
    const SolidRect rect = {painter_to_pixels(painter, area), colour};
    painter_callback(painter, draw_solid_rect, &rect, sizeof rect);
}
