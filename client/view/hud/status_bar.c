#include "client/view/hud/status_bar.h"

// Returns the rest of `place`.
static Rect draw_recording(const UiPainter *painter, Rect place) {
    const float width = 58;
    const float middle = rect_centre(place).y;
    painter_panel(painter, (Rect){place.x, place.y, width, place.height}, 9, COLOUR_PANEL);
    painter_panel(painter, rect_around((Vec2){place.x + 13, middle}, 10, 10), 5, COLOUR_ALARM);
    painter_text(painter, "REC", (Vec2){place.x + 23, middle},
                 (TextStyle){13, .colour = COLOUR_WHITE});
    return (Rect){place.x + width + 4, place.y, place.width - width - 4, place.height};
}

void status_bar_draw(const HudContext *hud, Rect place) {
    if (hud->seat_context->model->recording != RECORDING_OFF) {
        place = draw_recording(hud->painter, place);
    }
    const char *status = hud->frame->status;
    if (status[0] == '\0') {
        return;
    }
    const TextStyle style = {
        14, seat_context_name_colour(hud->seat_context, hud->entity_art, hud->seat_context->self),
        .max_width = place.width - 20};
    place.width = painter_measure(hud->painter, status, style) + 20;
    painter_panel(hud->painter, place, 9, COLOUR_PANEL);
    painter_text(hud->painter, status, (Vec2){place.x + 10, rect_centre(place).y}, style);
}
