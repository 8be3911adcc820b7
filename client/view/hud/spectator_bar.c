#include "client/view/hud/spectator_bar.h"

#include <stdio.h>

static void draw_tips(const HudContext *hud, Vec2 at) {
    const InputState *input = hud->frame->input;
    if (hud->seat_context->seat->free_camera) {
        at.x += painter_key_hint(hud->painter, input_state_key_label(input, ACTION_CAMERA).text,
                                 "Camera", at);
    }
    if (hud->camera_controller->mode == CAMERA_FREE) {
        char keys[4 * sizeof(KeyName)];
        snprintf(keys, sizeof keys, "%s %s %s %s", input_state_key_label(input, ACTION_UP).text,
                 input_state_key_label(input, ACTION_LEFT).text,
                 input_state_key_label(input, ACTION_DOWN).text,
                 input_state_key_label(input, ACTION_RIGHT).text);
        at.x += painter_key_hint(
            hud->painter,
            input->device == DEVICE_PAD ? input_state_key_label(input, ACTION_UP).text : keys,
            "Look around", at);
    } else {
        at.x += painter_key_hint(hud->painter, input_state_key_label(input, ACTION_FIRE).text,
                                 "Next player", at);
    }
    if (seat_context_waits_in_tournament(hud->seat_context)) {
        if (seat_context_next_tournament_stage(hud->seat_context) != hud->seat_context->stage_id) {
            painter_key_hint(hud->painter, input_state_key_label(input, ACTION_JUMP).text,
                             "Next match", at);
        }
    } else if (seat_context_can_rejoin(hud->seat_context)) {
        painter_key_hint(hud->painter, input_state_key_label(input, ACTION_JUMP).text, "Play", at);
    }
}

void spectator_bar_draw(const HudContext *hud, Rect place) {
    static const char *const MODES[CAMERA_MODE_COUNT] = {[CAMERA_AUTOMATIC] = "Automatic camera",
                                                         [CAMERA_FOLLOW] = "Following",
                                                         [CAMERA_FREE] = "Free camera"};
    const UiPainter *painter = hud->painter;
    const SeatContext *seat_context = hud->seat_context;
    if (seat_context->model->recorded) {
        return;
    }
    const PlayerId target = hud->camera_controller->target;
    const Stance stance = seat_context->player->stance;
    const char *status = stance == STANCE_PAUSED            ? "Looking around"
                         : stance == STANCE_GHOST           ? "Ghost"
                         : seat_context->player->eliminated ? "Out this round"
                                                            : "Spectating";
    painter_panel(painter, place, 12, COLOUR_PANEL);
    Vec2 at = {place.x + 14, place.y + 12};
    const float end = rect_right(place) - 14;
    const float taken = painter_text(painter, status, (Vec2){end, at.y},
                                     (TextStyle){13, COLOUR_MUTED, .align = ALIGN_RIGHT});
    at.x += 10 + painter_text(painter, MODES[hud->camera_controller->mode], at,
                              (TextStyle){15, .colour = COLOUR_GOLD});
    painter_text(painter, model_name(seat_context->model, target), at,
                 (TextStyle){15, seat_context_name_colour(seat_context, hud->entity_art, target),
                             .max_width = end - taken - 10 - at.x});
    draw_tips(hud, (Vec2){place.x + 14, rect_bottom(place) - 12.5F});
}
