#include "client/view/hud/selection_wheel.h"

#include "client/view/entities/emote.h"
#include "client/view/hud/hud_shapes.h"
#include "client/view/hud/hud_sprites.h"
#include "shared/sim/inventory.h"

#define WEAPON_RING 112.0F
#define WEAPON_DISC 42.0F

_Static_assert((int)NO_CHOICE == (int)NO_EMOTE, "an emote wheel's choice is an emote");

// Clockwise from the top.
static const QuickChatLine LINES[] = {
    {"Good game!", false}, {"Nice shot!", false}, {"Follow me!", true}, {"Thanks!", false},
    {"One more?", false},  {"Sorry!", false},     {"Help!", true},      {"Wait for me!", false}};

const QuickChatLine *quick_chat_line(int32_t index) {
    return &LINES[index];
}

int32_t selection_wheel_pick(WheelKind kind, Vec2 offset, float radius) {
    const int32_t counts[] = {[WHEEL_EMOTES] = EMOTE_COUNT,
                              [WHEEL_WEAPONS] = WEAPON_SLOTS,
                              [WHEEL_QUICK_CHAT] = COUNT_OF(LINES)};
    if (vec2_length(offset) < WHEEL_HUB * radius) {
        return NO_CHOICE;
    }
    const float from_top = vec2_angle(offset) + HALF_TURN / 2 + FULL_TURN;
    return round_to_int(from_top / FULL_TURN * (float)counts[kind]) % counts[kind];
}

static Vec2 direction_of(int32_t index, int32_t count) {
    return vec2_from_angle(FULL_TURN * (float)index / (float)count - HALF_TURN / 2);
}

// Each weapon keeps its place, and is dark while the tee does not have it.
static void draw_weapons(const HudContext *hud, Vec2 centre, int32_t chosen) {
    const UiPainter *painter = hud->painter;
    const Tee *tee = hud_own_tee(hud);
    for (int32_t slot = 0; tee != NULL && slot < WEAPON_SLOTS; slot++) {
        const Weapon weapon = weapon_in_slot(slot);
        const bool owned = inventory_has(&tee->arms, weapon);
        const Vec2 at = vec2_add_scaled(centre, direction_of(slot, WEAPON_SLOTS), WEAPON_RING);
        const float radius = slot == chosen ? WEAPON_DISC + 6 : WEAPON_DISC;
        if (slot == chosen) {
            hud_circle(painter, at, radius + 5, owned ? COLOUR_GOLD : COLOUR_MUTED);
        } else if (weapon == tee->arms.in_hand) {
            hud_circle(painter, at, radius + 3, weapon_colour(weapon));
        }
        hud_circle(painter, at, radius, owned || slot == chosen ? COLOUR_SHEET : COLOUR_PANEL);
        hud_weapon(painter, hud->entity_art, weapon, at, 0.75F * radius,
                   owned ? COLOUR_WHITE : colour_fade(colour_rgb(0x77737F), 0.45F));
        if (owned && tee->arms.ammo[weapon] != AMMO_UNLIMITED && !hud->seat_context->mode->race) {
            painter_number(painter, tee->arms.ammo[weapon], (Vec2){at.x, at.y + radius - 13},
                           (TextStyle){15, weapon_colour(weapon), .align = ALIGN_CENTRE});
        }
    }
}

static void draw_quick_chat(const HudContext *hud, Vec2 centre, int32_t chosen) {
    for (int32_t i = 0; i < COUNT_OF(LINES); i++) {
        const Vec2 direction = direction_of(i, COUNT_OF(LINES));
        const Vec2 at = {centre.x + 200 * direction.x,
                         centre.y + 140 * direction.y * (0.3F + 0.7F * fabsf(direction.y))};
        const bool to_team = LINES[i].is_for_team && hud->seat_context->mode->teams;
        const Colour colour = to_team ? COLOUR_AHEAD : COLOUR_WHITE;
        painter_panel(hud->painter, rect_around(at, 164, 44), 22,
                      i == chosen ? COLOUR_GOLD : COLOUR_SHEET);
        painter_text(hud->painter, LINES[i].text, at,
                     (TextStyle){20, i == chosen ? COLOUR_OUTLINE : colour, .align = ALIGN_CENTRE});
    }
}

void selection_wheel_draw(const HudContext *hud) {
    const Wheel *wheel = &hud->frame->wheel;
    const Vec2 centre = rect_centre(hud->painter->area);
    if (!wheel->open || wheel_is_tapped(wheel)) {
        return;
    }
    switch (wheel->kind) {
    case WHEEL_EMOTES:
        hud_emote_wheel(hud->painter, hud->entity_art, centre, WHEEL_RADIUS, wheel->chosen);
        break;
    case WHEEL_WEAPONS:
        draw_weapons(hud, centre, wheel->chosen);
        break;
    case WHEEL_QUICK_CHAT:
        draw_quick_chat(hud, centre, wheel->chosen);
        break;
    }
}
