// What race marks give a tee or take from it, until the opposite mark or its death.
#pragma once

#include "shared/sim/state.h"

// What a tee has at the spawn of that map.
Abilities abilities_at_spawn(const Map *map);

// Applies a mark that changes abilities, and ignores any other.
void abilities_apply_mark(Abilities *abilities, const Mark *mark);

// The weapons that a mark's `weapon` stands for, a bit each.
int32_t mark_weapons(const Mark *mark);

static inline bool tee_has_ability(const Tee *tee, int32_t flags) {
    return (tee->abilities.flags & flags) != 0;
}

// Whether that weapon of `owner`, who may be NOBODY, affects other tees.
static inline bool weapon_hits_others(const State *state, PlayerId owner, Weapon weapon) {
    return owner == NOBODY || (state->tees[owner].abilities.no_hit >> weapon & 1) == 0;
}

static inline int32_t tee_air_jumps_used(const Tee *tee) {
    return tee->air_jump_spent + tee->more_air_jumps;
}

static inline void tee_set_air_jumps_used(Tee *tee, int32_t count) {
    tee->air_jump_spent = count > 0;
    tee->more_air_jumps = (uint8_t)CLAMP(count - 1, 0, MAX_JUMPS);
}

static inline bool tee_has_air_jump(const Tee *tee) {
    return tee_air_jumps_used(tee) <= tee->abilities.extra_air_jumps ||
           tee_has_ability(tee, ABILITY_ENDLESS_JUMPS);
}

// The jetpack takes the pistol's place.
static inline bool tee_holds_jetpack(const Tee *tee) {
    return tee->arms.in_hand == WEAPON_PISTOL && tee_has_ability(tee, ABILITY_JETPACK);
}
