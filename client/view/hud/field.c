#include "view/hud/field.h"

#include "base/text.h"

#define TEXT_SIZE 14.0F
#define PADDING 8.0F

Rect field_box(Rect place) {
    return (Rect){place.x, rect_bottom(place) - FIELD_HEIGHT, place.width, FIELD_HEIGHT};
}

void field_draw(const Pen *pen, Rect box, const char *prompt, const TextField *field, Colour colour,
                Seconds time) {
    pen_panel(pen, box, 8, colour);
    pen_panel(pen, rect_grow(box, -1.5F), 7, COLOUR_INK);
    Vec2 at = {box.x + PADDING, rect_centre(box).y};
    at.x += PADDING + pen_text(pen, prompt, at,
                               (TextStyle){TEXT_SIZE, COLOUR_MUTED, .max_width = box.width / 2.5F});

    // A long line scrolls, so that the caret stays in view.
    TextStyle style = {TEXT_SIZE, .colour = colour};
    const float end = rect_right(box) - PADDING;
    const float room = end - at.x - pen_measure(pen, field->composing, style);
    const size_t caret = text_field_caret(field);
    char head[CHAT_SIZE];
    text_copy(head, caret + 1, field->text);
    const char *shown = head;
    while (*shown != '\0' && pen_measure(pen, shown, style) > room) {
        text_next(&shown);
    }
    at.x += pen_text(pen, shown, at, style);
    if (field->composing[0] != '\0') {
        const float width = pen_text(pen, field->composing, at, style);
        pen_panel(pen, (Rect){at.x, at.y + 8, width, 1.5F}, 0, colour);
        at.x += width;
    }
    if (fmod(time, 1) < 0.6) {
        pen_panel(pen, (Rect){at.x, at.y - 8, 1.5F, 16}, 0, COLOUR_WHITE);
    }
    style.max_width = end - at.x;
    if (style.max_width > TEXT_SIZE) {
        pen_text(pen, field->text + caret, at, style);
    }
}
