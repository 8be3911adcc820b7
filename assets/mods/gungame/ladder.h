// The order of weapons, which both parts need. A player's score is their level, from 0.
#pragma once

#include "hookline.h"

enum { GUNS_IN_A_LAP = 4 };

// What the server tells one player's client part.
typedef enum { LEVEL_GAINED, LEVEL_LOST } LevelChange;

static inline int32_t level_count(void) {
    return (int32_t)hl_setting("laps") * GUNS_IN_A_LAP + 2;
}

// Laps of guns, then the ninja, then the hammer.
static inline int32_t level_weapon(int32_t level, int32_t levels) {
    static const int32_t GUNS[GUNS_IN_A_LAP] = {HL_WEAPON_LASER, HL_WEAPON_GRENADE,
                                                HL_WEAPON_SHOTGUN, HL_WEAPON_PISTOL};
    if (level >= levels - 2) {
        return level == levels - 2 ? HL_WEAPON_NINJA : HL_WEAPON_HAMMER;
    }
    return GUNS[level % GUNS_IN_A_LAP];
}
