// Draws a banner: a title and a small line on a plate, with pictures at either end.
#pragma once

#include "client/view/hud/hud_context.h"
#include "shared/base/text.h"

typedef struct {
    char title[CHAT_SIZE], detail[2 * CHAT_SIZE];
    Colour colour; // of the title and the plate's lower edge
    float opacity;
    const TeeView *portrait; // may be NULL
    Face face;
    Weapon weapon;   // may be WEAPON_NONE
    bool has_health; // of the tee in the portrait
    int32_t health, armor;
} Banner;

// Takes the title or the detail, and then a format.
#define BANNER_APPEND(field, ...) text_append(field, sizeof(field), __VA_ARGS__)

void banner_plate_draw(const HudContext *hud, Rect place, const Banner *banner);
