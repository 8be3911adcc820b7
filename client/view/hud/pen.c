#include "view/hud/pen.h"

#include "base/text.h"
#include "graphics/shapes.h"

#include <stdio.h>
#include <string.h>

#define REFERENCE_HEIGHT 720.0F
#define LEGIBLE_UNIT 0.75F // small windows give up room before they give up this

Colour pace_colour(Pace pace) {
    return pace == PACE_UNKNOWN  ? COLOUR_WHITE
           : pace == PACE_AHEAD  ? COLOUR_AHEAD
           : pace == PACE_BEHIND ? COLOUR_ALARM
                                 : COLOUR_GOLD;
}

Pen pen_for(const Art *art, Rect viewport, int32_t scale) {
    const float largest =
        fminf(viewport.width / PEN_LEAST_WIDTH, viewport.height / PEN_LEAST_HEIGHT);
    const float usual = fminf(fmaxf(viewport.height / REFERENCE_HEIGHT, LEGIBLE_UNIT), largest);
    const float unit = fminf(usual * (float)scale / 100, largest);
    return (Pen){art,
                 transform_at((Vec2){viewport.x, viewport.y}, unit),
                 unit,
                 {0, 0, viewport.width / unit, viewport.height / unit}};
}

Vec2 pen_to_pixel(const Pen *pen, Vec2 point) {
    return transform_apply(pen->to_pixels, point);
}

Vec2 pen_from_pixel(const Pen *pen, Vec2 pixel) {
    return vec2_scale(vec2_sub(pixel, pen->to_pixels.origin), 1 / pen->unit);
}

Rect pen_to_pixels(const Pen *pen, Rect area) {
    const Vec2 corner = pen_to_pixel(pen, (Vec2){area.x, area.y});
    return (Rect){corner.x, corner.y, area.width * pen->unit, area.height * pen->unit};
}

void pen_panel(const Pen *pen, Rect area, float radius, Colour colour) {
    shape_rounded_rect(pen->art->canvas, pen_to_pixels(pen, area), radius * pen->unit, colour);
}

void pen_icon(const Pen *pen, Icon icon, Vec2 centre, float size, Colour tint) {
    icon_draw(pen->art->figures, icon, pen_to_pixel(pen, centre), size * pen->unit, 0, tint);
}

void pen_weapon(const Pen *pen, Weapon weapon, Vec2 centre, float size, Colour tint) {
    icon_draw_weapon(pen->art->figures, weapon, pen_to_pixel(pen, centre), size * pen->unit, tint);
}

void pen_portrait(const Pen *pen, const TeeSkin *skin, Face face, Vec2 centre, float size) {
    tee_draw_portrait(pen->art->figures, skin, face, pen_to_pixel(pen, centre), size * pen->unit);
}

static TextStyle in_pixels(const Pen *pen, TextStyle style) {
    style.size *= pen->unit;
    style.max_width *= pen->unit;
    return style;
}

float pen_text(const Pen *pen, const char *text, Vec2 at, TextStyle style) {
    return font_draw(pen->art->font, text, pen_to_pixel(pen, at), in_pixels(pen, style)) /
           pen->unit;
}

float pen_measure(const Pen *pen, const char *text, TextStyle style) {
    return font_measure(pen->art->font, text, in_pixels(pen, style)) / pen->unit;
}

float pen_number(const Pen *pen, int32_t number, Vec2 at, TextStyle style) {
    char text[16];
    snprintf(text, sizeof text, "%d", number);
    return pen_text(pen, text, at, style);
}

// Returns the width, and draws only if `draws`.
static float set_digits(const Pen *pen, const char *text, Vec2 at, TextStyle style, bool draws) {
    style.align = ALIGN_CENTRE;
    float width = 0;
    for (const char *next = text; text_next(&next) != 0; text = next) {
        char glyph[8];
        snprintf(glyph, sizeof glyph, "%.*s", (int)(next - text), text);
        const float room = pen_measure(pen, *text >= '0' && *text <= '9' ? "0" : glyph, style);
        if (draws) {
            pen_text(pen, glyph, (Vec2){at.x + width + room / 2, at.y}, style);
        }
        width += room;
    }
    return width;
}

void pen_digits(const Pen *pen, const char *text, Vec2 at, TextStyle style) {
    const float share = style.align == ALIGN_LEFT ? 0 : style.align == ALIGN_CENTRE ? 0.5F : 1;
    at.x -= share * set_digits(pen, text, at, style, false);
    set_digits(pen, text, at, style, true);
}

const char *pen_wrap(const Pen *pen, const char *text, TextStyle style, char *line, size_t size) {
    const TextStyle real = in_pixels(pen, style);
    size_t length = font_fit(pen->art->font, text, real, real.max_width);
    size_t gap = length;
    while (text[length] != '\0' && gap > 0 && text[gap] != ' ') {
        gap--;
    }
    length = gap > 0 ? gap : length > 0 ? length : strlen(text);
    snprintf(line, size, "%.*s", (int)length, text);
    return text + length + strspn(text + length, " ");
}

float pen_key(const Pen *pen, const char *label, Vec2 at, Align align, float opacity) {
    const TextStyle style = {12, colour_fade(COLOUR_INK, opacity), .align = ALIGN_CENTRE};
    const float width = fmaxf(pen_measure(pen, label, style) + 12, 20);
    const Vec2 centre = {at.x + (align == ALIGN_LEFT ? width : -width) / 2, at.y};
    pen_panel(pen, rect_around(centre, width, 19), 5, colour_fade(colour_rgb(0xECEAF4), opacity));
    pen_text(pen, label, centre, style);
    return width;
}

float pen_tip(const Pen *pen, const char *label, const char *meaning, Vec2 at) {
    const float cap = label[0] != '\0' ? pen_key(pen, label, at, ALIGN_LEFT, 1) + 6 : 0;
    return cap + 14 +
           pen_text(pen, meaning, (Vec2){at.x + cap, at.y},
                    (TextStyle){13, .colour = COLOUR_MUTED});
}
