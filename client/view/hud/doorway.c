#include "view/hud/doorway.h"

#include "graphics/shapes.h"

#include <stdio.h>

#define TEXT_WIDTH 640.0F
#define HOP_SECONDS 0.7

static void draw_mascot(const Pen *pen, const TeeSkin *skin, Vec2 at, bool closed, Seconds time) {
    const float hop = closed ? 0 : sinf((float)(fmod(time, HOP_SECONDS) / HOP_SECONDS) * HALF_TURN);
    pen_panel(pen, rect_around((Vec2){at.x, at.y + 40}, 84 - 30 * hop, 12), 6, COLOUR_PANEL);
    pen_portrait(pen, skin, closed ? FACE_PAIN : FACE_HAPPY, (Vec2){at.x, at.y - 34 * hop}, 84);
}

void doorway_draw(const Pen *pen, const Model *model, const char *destination,
                  const Bindings *bindings, const TeeSkin *mascot, Seconds time) {
    const bool closed = model->state == CONNECTION_CLOSED;
    const bool loading = model->state == CONNECTION_LOADING && model->map != NULL;
    const char *title = !closed                     ? loading ? "Loading" : "Connecting"
                        : model->link.snapshots > 0 ? "Disconnected"
                                                    : "Could not join";
    const char *detail = closed ? model->reason : loading ? model->map->name : destination;

    shape_rect(pen->art->canvas, pen_to_pixels(pen, pen->area), colour_rgb(0x2B2844));
    Vec2 at = rect_centre(pen->area);
    draw_mascot(pen, mascot, (Vec2){at.x, at.y - 100}, closed, time);
    pen_text(pen, title, at,
             (TextStyle){36, closed ? COLOUR_ALARM : COLOUR_GOLD, .align = ALIGN_CENTRE});
    at.y += 46;
    const TextStyle style = {17, COLOUR_WHITE, ALIGN_CENTRE, .max_width = TEXT_WIDTH};
    char line[REASON_SIZE];
    while (*detail != '\0') {
        detail = pen_wrap(pen, detail, style, line, sizeof line);
        pen_text(pen, line, at, style);
        at.y += 24;
    }
    snprintf(line, sizeof line, "%s to quit", bindings_label(bindings, ACTION_HELP).text);
    pen_text(pen, line, (Vec2){at.x, at.y + 24},
             (TextStyle){14, COLOUR_MUTED, .align = ALIGN_CENTRE});
}
