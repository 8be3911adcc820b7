#include "shared/sim/mutator.h"

#define SET(name, value)                                                                           \
    { true, TUNING_##name, (int32_t)((value)*TUNING_SCALE + 0.5) }

// clang-format off
static const Mutator MUTATORS[] = {
    {"low-gravity", "Low gravity", "high jumps and slow falls", {SET(gravity, 600)}},
    {"instagib", "Instagib", "one hit kills, and there are no pickups", {SET(instagib, 1)}},
    {"endless-hook", "Endless hook", "a hooked tee is held until you let go", {SET(endless_hook, 1)}},
    {"long-hook", "Long hook", "the hook reaches almost twice as far",
     {SET(hook_reach, 700), SET(hook_speed, 6000)}},
    {"speed", "Speed", "tees run and steer faster",
     {SET(ground_speed, 750), SET(ground_accel, 7500), SET(air_speed, 425), SET(air_accel, 5600)}},
    {"rapid-fire", "Rapid fire", "guns fire twice as fast, and hold more",
     {SET(shotgun_reload, 0.25), SET(grenade_reload, 0.25), SET(laser_reload, 0.4),
      SET(puller_reload, 0.25), SET(pistol_refill, 0.15), SET(max_ammo, 20)}},
    {"knockback", "Knockback", "hammers and blasts throw tees far, and your own blast does not hurt",
     {SET(hammer_knock, 1000), SET(blast_knock, 1100), SET(self_damage, 0)}},
    {"slippery", "Slippery", "floors are like ice", {SET(ground_friction, 1.5)}},
    {"hammer-only", "Hammer only", "no other weapon", {SET(only_weapon, WEAPON_HAMMER)}},
    {"pistol-only", "Pistol only", "no other weapon", {SET(only_weapon, WEAPON_PISTOL)}},
    {"shotgun-only", "Shotgun only", "no other weapon", {SET(only_weapon, WEAPON_SHOTGUN)}},
    {"grenade-only", "Grenade only", "no other weapon", {SET(only_weapon, WEAPON_GRENADE)}},
    {"laser-only", "Laser only", "no other weapon", {SET(only_weapon, WEAPON_LASER)}},
};
// clang-format on
_Static_assert(COUNT_OF(MUTATORS) <= MAX_MUTATORS, "widen MutatorSet");

const Mutator *mutator_at(int32_t index) {
    return index >= 0 && index < COUNT_OF(MUTATORS) ? &MUTATORS[index] : NULL;
}

static int32_t tuning_count(const Mutator *mutator) {
    int32_t count = 0;
    while (count < MAX_MUTATOR_TUNINGS && mutator->tunings[count].is_set) {
        count++;
    }
    return count;
}

static bool share_a_tuning(const Mutator *a, const Mutator *b) {
    for (int32_t i = 0; i < tuning_count(a); i++) {
        for (int32_t j = 0; j < tuning_count(b); j++) {
            if (a->tunings[i].id == b->tunings[j].id) {
                return true;
            }
        }
    }
    return false;
}

MutatorSet mutators_switch(MutatorSet set, int32_t index, bool on) {
    for (int32_t other = 0; other < COUNT_OF(MUTATORS); other++) {
        if (other == index || (on && share_a_tuning(&MUTATORS[index], &MUTATORS[other]))) {
            set &= ~(1U << other);
        }
    }
    return set | (MutatorSet)on << index;
}

void mutators_apply(MutatorSet set, Tunings *tunings) {
    for (int32_t index = 0; index < COUNT_OF(MUTATORS); index++) {
        const Mutator *mutator = &MUTATORS[index];
        for (int32_t i = 0; mutators_have(set, index) && i < tuning_count(mutator); i++) {
            tunings->values[mutator->tunings[i].id] = mutator->tunings[i].value;
        }
    }
}

MutatorSet mutators_in_force(const Tunings *tunings) {
    MutatorSet set = 0;
    for (int32_t index = 0; index < COUNT_OF(MUTATORS); index++) {
        const Mutator *mutator = &MUTATORS[index];
        bool holds = true;
        for (int32_t i = 0; i < tuning_count(mutator); i++) {
            holds = holds && tunings->values[mutator->tunings[i].id] == mutator->tunings[i].value;
        }
        set |= (MutatorSet)holds << index;
    }
    return set;
}
