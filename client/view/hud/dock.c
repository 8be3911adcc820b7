// The bar along the bottom: a fighter's weapons, or a spectator's camera.
#include "view/hud/items.h"

#include "sim/arms.h"

#include <stdio.h>

#define SLOT_GAP 5.0F

static void draw_slot(const Hud *hud, Rect slot, const Arms *arms, Weapon weapon) {
    const Pen *pen = hud->pen;
    const bool in_hand = weapon == arms->in_hand;
    const bool counted = arms->ammo[weapon] != AMMO_UNLIMITED && !hud->outlook->mode->race;
    const bool empty = counted && arms->ammo[weapon] == 0;
    const Colour colour = weapon_colour(weapon);
    if (in_hand) {
        slot.y -= 4;
        pen_panel(pen, slot, 10, colour);
        pen_panel(pen, rect_grow(slot, -2), 8, colour_mix(COLOUR_INK, colour, 0.22F));
    } else {
        pen_panel(pen, slot, 10, COLOUR_PANEL);
    }
    pen_weapon(pen, weapon, (Vec2){rect_centre(slot).x, slot.y + 19}, 24,
               empty ? colour_rgb(0x77737F) : COLOUR_WHITE);
    const float foot = rect_bottom(slot) - 11;
    if (weapon_slot(weapon) != NO_WEAPON_SLOT) {
        const Action action = (Action)(ACTION_HAMMER + weapon_slot(weapon));
        pen_text(pen, hands_label(hud->surroundings->hands, action).text, (Vec2){slot.x + 8, foot},
                 (TextStyle){11, COLOUR_MUTED, .max_width = 26});
    }
    if (counted) {
        pen_number(pen, arms->ammo[weapon], (Vec2){rect_right(slot) - 7, foot},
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
        if (arms_own(&tee->arms, weapon) || weapon == tee->arms.in_hand) {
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
    const Hands *hands = hud->surroundings->hands;
    if (hud->outlook->seat->free_sight) {
        at.x += pen_tip(hud->pen, hands_label(hands, ACTION_CAMERA).text, "Camera", at);
    }
    if (hud->viewpoint->mode == WATCH_FREE) {
        char keys[4 * sizeof(KeyWords)];
        snprintf(keys, sizeof keys, "%s %s %s %s", hands_label(hands, ACTION_UP).text,
                 hands_label(hands, ACTION_LEFT).text, hands_label(hands, ACTION_DOWN).text,
                 hands_label(hands, ACTION_RIGHT).text);
        at.x += pen_tip(hud->pen,
                        hands->device == DEVICE_PAD ? hands_label(hands, ACTION_UP).text : keys,
                        "Look around", at);
    } else {
        at.x += pen_tip(hud->pen, hands_label(hands, ACTION_FIRE).text, "Next player", at);
    }
    if (outlook_may_return(hud->outlook)) {
        pen_tip(hud->pen, hands_label(hands, ACTION_JUMP).text, "Play", at);
    }
}

void watch_bar_draw(const Hud *hud, Rect place) {
    static const char *const MODES[WATCH_MODE_COUNT] = {[WATCH_AUTOMATIC] = "Automatic camera",
                                                        [WATCH_FOLLOW] = "Following",
                                                        [WATCH_FREE] = "Free camera"};
    const Pen *pen = hud->pen;
    const Outlook *outlook = hud->outlook;
    if (outlook->model->recorded) {
        return;
    }
    const PlayerId subject = hud->viewpoint->subject;
    const Stance stance = outlook->player->stance;
    const char *status = stance == STANCE_PAUSED       ? "Paused"
                         : stance == STANCE_GHOST      ? "Ghost"
                         : outlook->player->eliminated ? "Out this round"
                                                       : "Spectating";
    pen_panel(pen, place, 12, COLOUR_PANEL);
    Vec2 at = {place.x + 14, place.y + 16};
    const float end = rect_right(place) - 14;
    const float taken = pen_text(pen, status, (Vec2){end, at.y},
                                 (TextStyle){13, COLOUR_MUTED, .align = ALIGN_RIGHT});
    at.x +=
        10 + pen_text(pen, MODES[hud->viewpoint->mode], at, (TextStyle){15, .colour = COLOUR_GOLD});
    pen_text(pen, model_name(outlook->model, subject), at,
             (TextStyle){15, outlook_name_colour(outlook, subject),
                         .max_width = end - taken - 10 - at.x});
    draw_tips(hud, (Vec2){place.x + 14, rect_bottom(place) - 16});
}
