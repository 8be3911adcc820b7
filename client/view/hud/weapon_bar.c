// The bar along the bottom: a fighter's weapons, or a spectator's camera.
#include "client/view/hud/items.h"

#include "client/view/hud/hud_sprites.h"
#include "shared/sim/inventory.h"

#include <stdio.h>

#define SLOT_GAP 5.0F

static void draw_slot(const Hud *hud, Rect slot, const Inventory *arms, Weapon weapon) {
    const UiPainter *painter = hud->painter;
    const bool in_hand = weapon == arms->in_hand;
    const bool counted = arms->ammo[weapon] != AMMO_UNLIMITED && !hud->seat_context->mode->race;
    const bool empty = counted && arms->ammo[weapon] == 0;
    const Colour colour = weapon_colour(weapon);
    if (in_hand) {
        slot.y -= 4;
        painter_panel(painter, slot, 10, colour);
        painter_panel(painter, rect_grow(slot, -2), 8, colour_mix(COLOUR_OUTLINE, colour, 0.22F));
    } else {
        painter_panel(painter, slot, 10, COLOUR_PANEL);
    }
    hud_weapon(painter, hud->entity_art, weapon, (Vec2){rect_centre(slot).x, slot.y + 19}, 24,
               empty ? colour_rgb(0x77737F) : COLOUR_WHITE);
    const float foot = rect_bottom(slot) - 11;
    if (weapon_slot(weapon) != NO_WEAPON_SLOT) {
        const Action action = (Action)(ACTION_HAMMER + weapon_slot(weapon));
        painter_text(painter, input_state_key_label(hud->frame->input, action).text,
                     (Vec2){slot.x + 8, foot}, (TextStyle){11, COLOUR_MUTED, .max_width = 26});
    }
    if (counted) {
        painter_number(painter, arms->ammo[weapon], (Vec2){rect_right(slot) - 7, foot},
                       (TextStyle){13, empty ? COLOUR_ALARM : colour, .align = ALIGN_RIGHT});
    }
}

void weapon_bar_draw(const Hud *hud, Rect place) {
    const Tee *tee = hud_own_tee(hud);
    if (tee == NULL) {
        return;
    }
    Weapon shown[WEAPON_COUNT];
    int32_t count = 0;
    for (Weapon weapon = WEAPON_HAMMER; weapon < WEAPON_COUNT; weapon++) {
        if (inventory_has(&tee->arms, weapon) || weapon == tee->arms.in_hand) {
            shown[count++] = weapon;
        }
    }
    const float pitch = (place.width + SLOT_GAP) / (WEAPON_COUNT - 1);
    Rect slot = {rect_centre(place).x - ((float)count * pitch - SLOT_GAP) / 2, place.y + 4,
                 pitch - SLOT_GAP, place.height - 4};
    for (int32_t i = 0; i < count; i++) {
        draw_slot(hud, slot, &tee->arms, shown[i]);
        slot.x += pitch;
    }
}

static void draw_tips(const Hud *hud, Vec2 at) {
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
    if (seat_context_can_rejoin(hud->seat_context)) {
        painter_key_hint(hud->painter, input_state_key_label(input, ACTION_JUMP).text, "Play", at);
    }
}

void spectator_bar_draw(const Hud *hud, Rect place) {
    static const char *const MODES[CAMERA_MODE_COUNT] = {[CAMERA_AUTOMATIC] = "Automatic camera",
                                                         [CAMERA_FOLLOW] = "Following",
                                                         [CAMERA_FREE] = "Free camera"};
    const UiPainter *painter = hud->painter;
    const SeatContext *seat_context = hud->seat_context;
    if (seat_context->model->recorded) {
        return;
    }
    const PlayerId subject = hud->camera_controller->target;
    const Stance stance = seat_context->player->stance;
    const char *status = stance == STANCE_PAUSED            ? "Paused"
                         : stance == STANCE_GHOST           ? "Ghost"
                         : seat_context->player->eliminated ? "Out this round"
                                                            : "Spectating";
    painter_panel(painter, place, 12, COLOUR_PANEL);
    Vec2 at = {place.x + 14, place.y + 16};
    const float end = rect_right(place) - 14;
    const float taken = painter_text(painter, status, (Vec2){end, at.y},
                                     (TextStyle){13, COLOUR_MUTED, .align = ALIGN_RIGHT});
    at.x += 10 + painter_text(painter, MODES[hud->camera_controller->mode], at,
                              (TextStyle){15, .colour = COLOUR_GOLD});
    painter_text(painter, model_name(seat_context->model, subject), at,
                 (TextStyle){15, seat_context_name_colour(seat_context, subject),
                             .max_width = end - taken - 10 - at.x});
    draw_tips(hud, (Vec2){place.x + 14, rect_bottom(place) - 16});
}
