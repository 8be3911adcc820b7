#include "server/bots/weapon_choice.h"

#include <math.h>

static const double CURRENT_WEAPON_BONUS =
    1.25; // favours the current weapon, to avoid switching back and forth
static const double ARC_RANGE = 0.7; // share of a grenade's longest throw at which it still hits

// Whether the tee owns it, with something to fire.
static bool is_loaded(const Inventory *arms, Weapon weapon) {
    return inventory_has(arms, weapon) && arms->ammo[weapon] != 0;
}

bool weapon_choice_is_well_armed(const Inventory *arms) {
    return arms->ninja_left > 0 || is_loaded(arms, WEAPON_SHOTGUN) ||
           is_loaded(arms, WEAPON_GRENADE) || is_loaded(arms, WEAPON_LASER);
}

// Falls from 1 at no distance to 0 at `reach`.
static double falloff(double distance, double reach) {
    return fmax(1 - distance / fmax(reach, 1), 0);
}

static double longest_throw(const WeaponRules *weapon) {
    const double speed = fixed_to_units(weapon->speed);
    return fmin(speed * weapon->life, speed * speed / fixed_to_units(MAX(weapon->fall, 1)));
}

// The expected hits of one shot at that distance.
static double likely_hits(const Rules *rules, Weapon weapon, double distance) {
    const double reach = longest_throw(&rules->weapons[weapon]);
    switch (weapon) {
    case WEAPON_HAMMER:
        return distance < 1.5 * fixed_to_units(rules->muzzle + rules->hammer_radius) ? 0.4 : 0;
    case WEAPON_PISTOL:
        return 0.5 * falloff(distance, reach / 3);
    case WEAPON_SHOTGUN:
        return rules->shotgun_pellets * falloff(distance, reach);
    case WEAPON_GRENADE:
        return distance < fixed_to_units(rules->blast_radius)
                   ? 0.1
                   : 0.8 * falloff(distance, reach / ARC_RANGE);
    case WEAPON_LASER:
        return distance < fixed_to_units(rules->beam_reach) ? 0.8 : 0;
    case WEAPON_NONE:
    case WEAPON_PULLER:
    case WEAPON_NINJA:
    case WEAPON_COUNT:
        break; // no default, so that the compiler warns about a new weapon
    }
    return 0;
}

// The puller does no damage, but drags an enemy over a pit or into a shotgun's range.
static bool is_worth_pulling(const BotContext *bot, Vec2d enemy) {
    const double distance = vec2d_distance(bot->place, enemy);
    const Inventory *arms = &bot->tee->arms;
    return is_loaded(arms, WEAPON_PULLER) &&
           distance > fixed_to_units(bot->rules->hook_reach) / 2 &&
           distance < fixed_to_units(bot->rules->beam_reach) &&
           (nav_grid_is_deadly_fall(bot->grid, vec2d_lerp(enemy, bot->place, 0.25)) ||
            !(is_loaded(arms, WEAPON_LASER) || is_loaded(arms, WEAPON_GRENADE)));
}

Weapon weapon_choice_best(const BotContext *bot, Vec2d enemy, bool may_pull) {
    const Inventory *arms = &bot->tee->arms;
    if (arms->ninja_left > 0) {
        return WEAPON_NINJA;
    }
    if (may_pull && is_worth_pulling(bot, enemy)) {
        return WEAPON_PULLER;
    }
    Weapon best = inventory_has(arms, WEAPON_PISTOL) ? WEAPON_PISTOL : arms->in_hand;
    double most = 0;
    for (Weapon weapon = WEAPON_HAMMER; weapon < WEAPON_COUNT; weapon++) {
        const WeaponRules *rules = &bot->rules->weapons[weapon];
        const double rate = likely_hits(bot->rules, weapon, vec2d_distance(bot->place, enemy)) *
                            rules->damage / MAX(rules->reload, bot->skill->min_fire_interval) *
                            (weapon == arms->in_hand ? CURRENT_WEAPON_BONUS : 1);
        if (is_loaded(arms, weapon) && rate > most) {
            most = rate;
            best = weapon;
        }
    }
    return best;
}

double weapon_choice_best_range(const BotContext *bot) {
    const Inventory *arms = &bot->tee->arms;
    const WeaponRules *weapons = bot->rules->weapons;
    if (arms->ninja_left > 0) {
        return 0;
    }
    if (is_loaded(arms, WEAPON_SHOTGUN)) {
        return longest_throw(&weapons[WEAPON_SHOTGUN]) / 4;
    }
    if (is_loaded(arms, WEAPON_LASER)) {
        return fixed_to_units(bot->rules->beam_reach) / 2;
    }
    if (is_loaded(arms, WEAPON_GRENADE)) {
        return 2 * fixed_to_units(bot->rules->blast_radius);
    }
    const bool low = !is_loaded(arms, WEAPON_PISTOL) || arms->ammo[WEAPON_PISTOL] <= 3;
    return low && inventory_has(arms, WEAPON_HAMMER) ? 0
                                                     : fixed_to_units(bot->rules->hook_reach) / 2;
}
