#include "client/view/hud/text_line.h"

#include "shared/base/text.h"

#define TEXT_SIZE 14.0F
#define PADDING 8.0F

Rect text_line_box(Rect place) {
    return (Rect){place.x, rect_bottom(place) - TEXT_LINE_HEIGHT, place.width, TEXT_LINE_HEIGHT};
}

void text_line_draw(const UiPainter *painter, Rect box, const char *prompt, const TextField *field,
                    Colour colour, Seconds time) {
    painter_panel(painter, box, 8, colour);
    painter_panel(painter, rect_grow(box, -1.5F), 7, COLOUR_OUTLINE);
    Vec2 at = {box.x + PADDING, rect_centre(box).y};
    at.x +=
        PADDING + painter_text(painter, prompt, at,
                               (TextStyle){TEXT_SIZE, COLOUR_MUTED, .max_width = box.width / 2.5F});

    // A long line scrolls, so that the caret stays in view.
    TextStyle style = {TEXT_SIZE, .colour = colour};
    const float end = rect_right(box) - PADDING;
    const float room = end - at.x - painter_measure(painter, field->composing, style);
    const size_t caret = text_field_caret(field);
    char head[CHAT_SIZE];
    text_copy(head, caret + 1, field->text);
    const char *shown = head;
    while (*shown != '\0' && painter_measure(painter, shown, style) > room) {
        text_next(&shown);
    }
    at.x += painter_text(painter, shown, at, style);
    if (field->composing[0] != '\0') {
        const float width = painter_text(painter, field->composing, at, style);
        painter_panel(painter, (Rect){at.x, at.y + 8, width, 1.5F}, 0, colour);
        at.x += width;
    }
    if (fmod(time, 1) < 0.6) {
        painter_panel(painter, (Rect){at.x, at.y - 8, 1.5F, 16}, 0, COLOUR_WHITE);
    }
    style.max_width = end - at.x;
    if (style.max_width > TEXT_SIZE) {
        painter_text(painter, field->text + caret, at, style);
    }
}
