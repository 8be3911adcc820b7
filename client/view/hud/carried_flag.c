#include "client/view/hud/carried_flag.h"

#include "client/view/hud/hud_sprites.h"

#define ICON_WIDTH 24.0F
#define PADDING 10.0F

void carried_flag_draw(const HudContext *hud, Rect place) {
    const SeatContext *seat_context = hud->seat_context;
    int32_t index = 0;
    if (!seat_context_carried_flag(seat_context, seat_context->self, &index)) {
        return;
    }
    const char *text = seat_context->model->recorded ? "Has the flag"
                       : seat_context_flag_is_away(seat_context, seat_context->player->team)
                           ? "You have the flag, but yours is away"
                           : "You have the flag: bring it home";
    const Colour colour = seat_context_flag_colour(seat_context, hud->entity_art, index);
    const TextStyle style = {15, COLOUR_OUTLINE,
                             .max_width = place.width - ICON_WIDTH - 2 * PADDING};
    const float width = painter_measure(hud->painter, text, style) + ICON_WIDTH + 2 * PADDING;
    const Rect plate = rect_around(rect_centre(place), width, place.height);
    const float middle = rect_centre(plate).y;
    painter_panel(hud->painter, plate, 9, colour);
    painter_panel(hud->painter, rect_grow(plate, -2), 7,
                  hud_blinks(hud) ? COLOUR_WHITE : colour_mix(COLOUR_WHITE, colour, 0.25F));
    hud_icon(hud->painter, hud->entity_art, ICON_FLAG, (Vec2){plate.x + PADDING + 9, middle}, 19,
             colour);
    painter_text(hud->painter, text, (Vec2){plate.x + PADDING + ICON_WIDTH, middle}, style);
}
