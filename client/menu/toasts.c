#include "menu/toasts.h"

#include "base/log.h"
#include "base/text.h"

#include <string.h>

#define LINE_PITCH 20.0F
#define ABOVE_WEAPONS 86.0F

enum { MOST_LINES = 4 };

static const Seconds LIFE = 5;
static const Seconds HURRIED_LIFE = 2.5; // while more is waiting

void toasts_add(Toasts *toasts, const char *text) {
    log_info("%s", text);
    if (toasts->count < MAX_TOASTS) {
        text_copy(toasts->lines[toasts->count++], sizeof toasts->lines[0], text);
    }
}

static void draw_plate(const Pen *pen, const char *text, bool at_top, float opacity) {
    const TextStyle style = {16, colour_fade(COLOUR_INK, opacity), ALIGN_CENTRE,
                             .max_width = pen->area.width - 80};
    char lines[MOST_LINES][CHAT_SIZE];
    int32_t count = 0;
    float width = 0;
    for (; count < MOST_LINES && *text != '\0'; count++) {
        text = pen_wrap(pen, text, style, lines[count], CHAT_SIZE);
        width = fmaxf(width, pen_measure(pen, lines[count], style));
    }
    const float height = (float)count * LINE_PITCH + 12;
    const Rect plate = {(pen->area.width - width) / 2 - 20,
                        at_top ? 8 : pen->area.height - ABOVE_WEAPONS - height, width + 40, height};
    pen_panel(pen, rect_grow(plate, 2), 18, colour_fade(COLOUR_INK, opacity));
    pen_panel(pen, plate, 16, colour_fade(colour_rgb(0xFFF3C9), opacity));
    for (int32_t i = 0; i < count; i++) {
        pen_text(pen, lines[i],
                 (Vec2){pen->area.width / 2, plate.y + 6 + ((float)i + 0.5F) * LINE_PITCH}, style);
    }
}

void toasts_draw(Toasts *toasts, const Pen *pen, bool over_page, Seconds now) {
    if (toasts->count == 0) {
        return;
    }
    toasts->since = toasts->since > 0 ? toasts->since : now;
    const Seconds age = now - toasts->since;
    const Seconds life = toasts->count > 1 ? HURRIED_LIFE : LIFE;
    draw_plate(pen, toasts->lines[0], over_page,
               fminf(opacity_at(age, life), saturate((float)age * 8)));
    if (age > life) {
        toasts->count--;
        memmove(toasts->lines[0], toasts->lines[1],
                (size_t)toasts->count * sizeof toasts->lines[0]);
        toasts->since = 0;
    }
}
