#include "client/view/hud/weapon_bar.h"

#include "client/view/hud/hud_sprites.h"
#include "shared/sim/inventory.h"

#define SLOT_WIDTH 42.0F
#define SLOT_HEIGHT 32.0F
#define SLOT_GAP 3.0F

static void draw_slot(const HudContext *hud, Rect slot, const Inventory *arms, Weapon weapon) {
    const UiPainter *painter = hud->painter;
    const bool in_hand = weapon == arms->in_hand;
    const bool counted = arms->ammo[weapon] != AMMO_UNLIMITED && !hud->seat_context->mode->race;
    const bool empty = counted && arms->ammo[weapon] == 0;
    const Colour colour = weapon_colour(weapon);
    if (in_hand) {
        slot.y -= 3;
        painter_panel(painter, slot, 7, colour);
        painter_panel(painter, rect_grow(slot, -1.5F), 5.5F,
                      colour_mix(COLOUR_OUTLINE, colour, 0.22F));
    } else {
        painter_panel(painter, slot, 7, COLOUR_PANEL);
    }
    hud_weapon(painter, hud->entity_art, weapon, (Vec2){rect_centre(slot).x, slot.y + 11.5F}, 16,
               empty ? colour_rgb(0x77737F) : COLOUR_WHITE);
    const float label_y = rect_bottom(slot) - 7.5F;
    if (weapon_slot(weapon) != NO_WEAPON_SLOT) {
        const Action action = (Action)(ACTION_HAMMER + weapon_slot(weapon));
        painter_text(painter, input_state_key_label(hud->frame->input, action).text,
                     (Vec2){slot.x + 5, label_y}, (TextStyle){10, COLOUR_MUTED, .max_width = 20});
    }
    if (counted) {
        painter_number(painter, arms->ammo[weapon], (Vec2){rect_right(slot) - 4, label_y},
                       (TextStyle){11, empty ? COLOUR_ALARM : colour, .align = ALIGN_RIGHT});
    }
}

void weapon_bar_draw(const HudContext *hud, Rect place) {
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
    const float pitch = SLOT_WIDTH + SLOT_GAP;
    Rect slot = {rect_centre(place).x - ((float)count * pitch - SLOT_GAP) / 2,
                 rect_bottom(place) - SLOT_HEIGHT, SLOT_WIDTH, SLOT_HEIGHT};
    for (int32_t i = 0; i < count; i++) {
        draw_slot(hud, slot, &tee->arms, shown[i]);
        slot.x += pitch;
    }
}
