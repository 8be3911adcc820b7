#include "client/view/hud/ability_bar.h"

#include "client/view/hud/ability_list.h"
#include "client/view/hud/hud_sprites.h"
#include "client/view/map/race_tile_style.h"

#define SLOT_PITCH 40.0F
#define SLOT_GAP 4.0F
#define LABEL_HEIGHT 20.0F

static void draw_label(const HudContext *hud, Rect row) {
    const RaceFeedback *feedback = hud->race_feedback;
    const float opacity = opacity_at(0, feedback->gained_left);
    if (opacity > 0) {
        painter_text(hud->painter, ability_label(feedback->gained), rect_centre(row),
                     (TextStyle){15, colour_fade(COLOUR_WHITE, opacity), ALIGN_CENTRE,
                                 .outline = true, .max_width = row.width});
    }
}

void ability_bar_draw(const HudContext *hud, Rect place) {
    const VisibleTee *tee = model_tee(hud->seat_context->model, hud->camera_controller->target);
    if (tee == NULL || tee->core.state != TEE_ALIVE) {
        return;
    }
    const AbilityList list = ability_list_of(tee);
    const float pitch = fminf(SLOT_PITCH, place.width / (float)MAX(list.count, 1));
    const float side = pitch - SLOT_GAP;
    Vec2 centre = {rect_centre(place).x - pitch * (float)(list.count - 1) / 2,
                   rect_bottom(place) - side / 2};
    for (const Mark *mark = list.items; mark < list.items + list.count; mark++) {
        const Rect slot = rect_around(centre, side, side);
        painter_panel(hud->painter, slot, 8, COLOUR_OUTLINE);
        painter_panel(hud->painter, rect_grow(slot, -1.5F), 6.5F,
                      colour_mix(race_tile_colour(mark), COLOUR_OUTLINE, 0.25F));
        hud_mark(hud->painter, hud->entity_art, mark, centre, 0.9F * side);
        centre.x += pitch;
    }
    draw_label(hud, (Rect){place.x, place.y, place.width, LABEL_HEIGHT});
}
