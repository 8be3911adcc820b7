#include "client/ui/toasts.h"

#include "client/ui/plain_error.h"
#include "shared/base/limits.h"
#include "shared/base/log.h"
#include "shared/base/text.h"

#include <string.h>

#define LINE_PITCH 20.0F
#define ABOVE_WEAPONS 86.0F

enum { MOST_LINES = 6 };

static const Seconds SHORTEST_LIFE = 5;
static const Seconds LONGEST_LIFE = 15;
static const double BYTES_READ_PER_SECOND = 16;

static void add(Toasts *toasts, const char *text, bool is_alert) {
    if (toasts->count < MAX_TOASTS) {
        Toast *toast = &toasts->items[toasts->count++];
        text_copy(toast->text, sizeof toast->text, text);
        toast->is_alert = is_alert;
    }
}

void toasts_add(Toasts *toasts, const char *text) {
    log_info("%s", text);
    add(toasts, text, false);
}

void toasts_add_error(Toasts *toasts, const Error *error) {
    log_info("%s", error->text);
    add(toasts, plain_error(error->text).text, false);
}

void toasts_add_alert(Toasts *toasts, const char *text) {
    // Half of the queue is kept for answers to what the player does.
    const char *shown =
        toasts->count < MAX_TOASTS / 2 - 1 ? text : "More is listed under Settings, Problems";
    for (int32_t i = 0; i < toasts->count; i++) {
        if (text_equal(toasts->items[i].text, text) || text_equal(toasts->items[i].text, shown)) {
            return;
        }
    }
    add(toasts, shown, true);
}

static void paint_toast(const UiPainter *painter, const Toast *toast, bool at_top, float opacity) {
    const char *text = toast->text;
    const TextStyle style = {16, colour_fade(COLOUR_OUTLINE, opacity), ALIGN_CENTRE,
                             .max_width = painter->area.width - 80};
    char lines[MOST_LINES][CHAT_SIZE];
    int32_t count = 0;
    float width = 0;
    for (; count < MOST_LINES && *text != '\0'; count++) {
        text = painter_wrap(painter, text, style, lines[count], CHAT_SIZE);
        width = fmaxf(width, painter_measure(painter, lines[count], style));
    }
    const float height = (float)count * LINE_PITCH + 12;
    const Rect plate = {(painter->area.width - width) / 2 - 20,
                        at_top ? 8 : painter->area.height - ABOVE_WEAPONS - height, width + 40,
                        height};
    painter_panel(painter, rect_grow(plate, 2), 18, colour_fade(COLOUR_OUTLINE, opacity));
    painter_panel(painter, plate, 16,
                  colour_fade(toast->is_alert ? COLOUR_ALERT : colour_rgb(0xFFF3C9), opacity));
    for (int32_t i = 0; i < count; i++) {
        painter_text(painter, lines[i],
                     (Vec2){painter->area.width / 2, plate.y + 6 + ((float)i + 0.5F) * LINE_PITCH},
                     style);
    }
}

static Seconds life_of_first(const Toasts *toasts) {
    const Seconds reading = (double)strlen(toasts->items[0].text) / BYTES_READ_PER_SECOND;
    return CLAMP(reading, SHORTEST_LIFE, LONGEST_LIFE) / (toasts->count > 1 ? 2 : 1);
}

void toasts_update(Toasts *toasts, Seconds now) {
    if (toasts->since > 0 && now - toasts->since > life_of_first(toasts)) {
        toasts->count--;
        memmove(toasts->items, toasts->items + 1, (size_t)toasts->count * sizeof(Toast));
        toasts->since = 0;
    }
    if (toasts->count > 0 && toasts->since == 0) {
        toasts->since = now;
    }
}

void toasts_paint(const Toasts *toasts, const UiPainter *painter, bool over_page, Seconds now) {
    if (toasts->count > 0) {
        const Seconds age = now - toasts->since;
        paint_toast(painter, &toasts->items[0], over_page,
                    fminf(opacity_at(age, life_of_first(toasts)), saturate((float)age * 8)));
    }
}
