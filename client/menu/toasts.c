#include "menu/toasts.h"

#include "base/log.h"
#include "base/text.h"

#include <string.h>

static const Seconds LIFE = 5;
static const Seconds HURRIED_LIFE = 2.5; // while more is waiting

void toasts_add(Toasts *toasts, const char *text) {
    log_info("%s", text);
    if (toasts->count < MAX_TOASTS) {
        text_copy(toasts->lines[toasts->count++], sizeof toasts->lines[0], text);
    }
}

void toasts_draw(Toasts *toasts, const Pen *pen, Seconds now) {
    if (toasts->count == 0) {
        return;
    }
    toasts->since = toasts->since > 0 ? toasts->since : now;
    const Seconds age = now - toasts->since;
    const Seconds life = toasts->count > 1 ? HURRIED_LIFE : LIFE;
    const float opacity = fminf(opacity_at(age, life), saturate((float)age * 8));
    const TextStyle style = {16, colour_fade(COLOUR_INK, opacity), ALIGN_CENTRE,
                             .max_width = pen->area.width - 80};
    const Vec2 centre = {pen->area.width / 2, pen->area.height - 104};
    const Rect plate = rect_around(centre, pen_measure(pen, toasts->lines[0], style) + 40, 36);
    pen_panel(pen, rect_grow(plate, 2), 20, colour_fade(COLOUR_INK, opacity));
    pen_panel(pen, plate, 18, colour_fade(colour_rgb(0xFFF3C9), opacity));
    pen_text(pen, toasts->lines[0], centre, style);
    if (age > life) {
        toasts->count--;
        memmove(toasts->lines[0], toasts->lines[1],
                (size_t)toasts->count * sizeof toasts->lines[0]);
        toasts->since = 0;
    }
}
