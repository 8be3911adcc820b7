// Choosing, reloading and firing. What a shot then does is in melee.c, projectile.c and beam.c.
#include "sim/arms.h"
#include "sim/step.h"

static const struct {
    void (*fire)(const Turn *turn);
    bool repeats; // holding the trigger keeps firing it
    bool uses_ammo, explodes;
} KINDS[] = {
    [WEAPON_HAMMER] = {.fire = hammer_fire},
    [WEAPON_PISTOL] = {projectile_fire, .uses_ammo = true},
    [WEAPON_SHOTGUN] = {projectile_fire, .repeats = true, .uses_ammo = true},
    [WEAPON_GRENADE] = {projectile_fire, .repeats = true, .uses_ammo = true, .explodes = true},
    [WEAPON_LASER] = {beam_fire, .repeats = true, .uses_ammo = true},
    [WEAPON_PULLER] = {beam_fire, .repeats = true, .uses_ammo = true},
    [WEAPON_NINJA] = {.fire = ninja_fire},
};
ASSERT_ROWS(KINDS, WEAPON_COUNT);

bool weapon_uses_ammo(Weapon weapon) {
    return KINDS[weapon].uses_ammo;
}

bool weapon_is_beam(Weapon weapon) {
    return KINDS[weapon].fire == beam_fire;
}

bool weapon_explodes(Weapon weapon) {
    return KINDS[weapon].explodes;
}

Weapon weapon_in_slot(int32_t slot) {
    const int32_t weapon = WEAPON_HAMMER + slot;
    return (Weapon)(weapon + (weapon >= WEAPON_NINJA));
}

int32_t weapon_slot(Weapon weapon) {
    if (weapon == WEAPON_NONE || weapon == WEAPON_NINJA) {
        return NO_WEAPON_SLOT;
    }
    return (int32_t)weapon - WEAPON_HAMMER - (weapon > WEAPON_NINJA);
}

bool arms_give(Arms *arms, const Rules *rules, Weapon weapon) {
    const int8_t full = (int8_t)(weapon_uses_ammo(weapon) ? rules->max_ammo : AMMO_UNLIMITED);
    if (weapon == WEAPON_NINJA) {
        arms->before_ninja = arms->ninja_left > 0 ? arms->before_ninja : arms->in_hand;
        arms->ninja_left = rules->ninja_time;
        arms->in_hand = weapon;
    } else if (arms_own(arms, weapon) &&
               (arms->ammo[weapon] == AMMO_UNLIMITED || arms->ammo[weapon] >= full)) {
        return false;
    } else {
        arms->owned |= 1 << weapon;
        arms->in_hand = arms->in_hand == WEAPON_NONE ? weapon : arms->in_hand;
    }
    arms->ammo[weapon] = full;
    return true;
}

Weapon arms_chosen(const Arms *arms) {
    return arms->wanted != WEAPON_NONE ? arms->wanted : arms->in_hand;
}

Weapon arms_next(const Arms *arms, Weapon from, int32_t direction) {
    for (int32_t i = 1; i < WEAPON_COUNT; i++) {
        const Weapon weapon =
            (Weapon)(((int32_t)from + WEAPON_COUNT + i * direction) % WEAPON_COUNT);
        if (arms_own(arms, weapon)) {
            return weapon;
        }
    }
    return from;
}

Projectile weapon_shot(const Turn *turn) {
    return (Projectile){.shooter = turn->id,
                        .shot = turn->tee->arms.shots,
                        .stage = turn->player->stage,
                        .team = turn->player->team,
                        .weapon = turn->tee->arms.in_hand,
                        .origin = turn->tee->position,
                        .angle = turn->tee->input.aim,
                        .age = 1,
                        .pellets = 1};
}

Hit weapon_hit(const Rules *rules, const Projectile *shot, PlayerId victim, Vec source) {
    return (Hit){.victim = victim,
                 .attacker = projectile_owner(shot),
                 .team = shot->team,
                 .weapon = shot->weapon,
                 .damage = rules->weapons[shot->weapon].damage,
                 .shot = projectile_identity(shot),
                 .source = source};
}

static void choose(const Turn *turn) {
    Arms *arms = &turn->tee->arms;
    if (arms_own(arms, turn->asked_for)) {
        arms->wanted = turn->asked_for;
    }
    arms->ninja_left = count_down(arms->ninja_left);
    if (arms->ninja_left > 0 || turn->tee->dash.left > 0) {
        return;
    }
    if (arms->in_hand == WEAPON_NINJA) {
        const Weapon before = arms->before_ninja;
        arms->in_hand = before != WEAPON_NONE ? before : arms_next(arms, WEAPON_NONE, 1);
    }
    if (arms->wanted != WEAPON_NONE && arms->reload == 0) {
        if (arms->wanted != arms->in_hand) {
            turn_announce(turn, (Event){.kind = EVENT_SWITCH, .weapon = arms->wanted});
            arms->refill = 0;
        }
        arms->in_hand = arms->wanted;
        arms->wanted = WEAPON_NONE;
    }
}

static void fire(const Turn *turn) {
    Arms *arms = &turn->tee->arms;
    const Weapon weapon = arms->in_hand;
    arms->trigger = false;
    if (arms->ammo[weapon] == 0) {
        arms->reload = turn->rules->empty_reload;
        turn_announce(turn, (Event){.kind = EVENT_EMPTY});
        return;
    }
    if (arms->ammo[weapon] != AMMO_UNLIMITED && !turn->race) {
        arms->ammo[weapon]--;
    }
    arms->shots++;
    arms->reload = turn->rules->weapons[weapon].reload;
    turn->tee->alarm = turn->rules->calm_time;
    turn_announce(turn, (Event){.kind = EVENT_FIRE, .weapon = weapon});
    KINDS[weapon].fire(turn);
}

static void refill(const Turn *turn) {
    Arms *arms = &turn->tee->arms;
    const int32_t period = turn->rules->weapons[arms->in_hand].refill;
    int8_t *ammo = &arms->ammo[arms->in_hand];
    if (period == 0 || arms->reload > 0 || *ammo == AMMO_UNLIMITED ||
        *ammo >= turn->rules->max_ammo) {
        arms->refill = 0;
    } else if (arms->refill == 0) {
        arms->refill = period;
    } else if (--arms->refill == 0) {
        (*ammo)++;
        arms->refill = period;
    }
}

void weapon_step(const Turn *turn) {
    Arms *arms = &turn->tee->arms;
    arms->reload = count_down(arms->reload);
    choose(turn);
    arms->trigger = turn->fire.pressed || (arms->trigger && turn->fire.down);
    const bool pulled = arms->trigger || (turn->fire.down && KINDS[arms->in_hand].repeats);
    if (pulled && arms->reload == 0 && arms->in_hand != WEAPON_NONE) {
        fire(turn);
    }
    refill(turn);
}
