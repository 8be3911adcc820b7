// Choosing, reloading and firing. What a shot then does is in melee.c, projectile.c and beam.c.
#include "shared/sim/inventory.h"
#include "shared/sim/step.h"

static const struct {
    void (*fire)(const TeeStep *context);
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

bool inventory_give(Inventory *arms, const Rules *rules, Weapon weapon) {
    const int8_t full = (int8_t)(weapon_uses_ammo(weapon) ? rules->max_ammo : AMMO_UNLIMITED);
    if (weapon == WEAPON_NINJA) {
        arms->before_ninja = arms->ninja_left > 0 ? arms->before_ninja : arms->in_hand;
        arms->ninja_left = rules->ninja_time;
        arms->in_hand = weapon;
    } else if (inventory_has(arms, weapon) &&
               (arms->ammo[weapon] == AMMO_UNLIMITED || arms->ammo[weapon] >= full)) {
        return false;
    } else {
        arms->owned |= 1 << weapon;
        arms->in_hand = arms->in_hand == WEAPON_NONE ? weapon : arms->in_hand;
    }
    arms->ammo[weapon] = full;
    return true;
}

Weapon inventory_selected(const Inventory *arms) {
    return arms->wanted != WEAPON_NONE ? arms->wanted : arms->in_hand;
}

Weapon inventory_next_weapon(const Inventory *arms, Weapon from, int32_t direction) {
    for (int32_t i = 1; i < WEAPON_COUNT; i++) {
        const Weapon weapon =
            (Weapon)(((int32_t)from + WEAPON_COUNT + i * direction) % WEAPON_COUNT);
        if (inventory_has(arms, weapon)) {
            return weapon;
        }
    }
    return from;
}

Projectile weapon_shot(const TeeStep *context) {
    return (Projectile){.shooter = context->id,
                        .shot = context->tee->arms.shots,
                        .stage = context->player->stage,
                        .team = context->player->team,
                        .weapon = context->tee->arms.in_hand,
                        .origin = context->tee->position,
                        .angle = context->tee->input.aim,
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

static void choose(const TeeStep *context) {
    Inventory *arms = &context->tee->arms;
    if (inventory_has(arms, context->requested_weapon)) {
        arms->wanted = context->requested_weapon;
    }
    arms->ninja_left = count_down(arms->ninja_left);
    if (arms->ninja_left > 0 || context->tee->dash.left > 0) {
        return;
    }
    if (arms->in_hand == WEAPON_NINJA) {
        const Weapon before = arms->before_ninja;
        arms->in_hand =
            before != WEAPON_NONE ? before : inventory_next_weapon(arms, WEAPON_NONE, 1);
    }
    if (arms->wanted != WEAPON_NONE && arms->reload == 0) {
        if (arms->wanted != arms->in_hand) {
            tee_step_emit(context, (Event){.kind = EVENT_SWITCH, .weapon = arms->wanted});
            arms->refill = 0;
        }
        arms->in_hand = arms->wanted;
        arms->wanted = WEAPON_NONE;
    }
}

static void fire(const TeeStep *context) {
    Inventory *arms = &context->tee->arms;
    const Weapon weapon = arms->in_hand;
    arms->trigger = false;
    if (arms->ammo[weapon] == 0) {
        arms->reload = context->rules->empty_reload;
        tee_step_emit(context, (Event){.kind = EVENT_EMPTY});
        return;
    }
    if (arms->ammo[weapon] != AMMO_UNLIMITED && !context->race) {
        arms->ammo[weapon]--;
    }
    arms->shots++;
    arms->reload = context->rules->weapons[weapon].reload;
    context->tee->alarm = context->rules->calm_time;
    tee_step_emit(context, (Event){.kind = EVENT_FIRE, .weapon = weapon});
    KINDS[weapon].fire(context);
}

static void refill(const TeeStep *context) {
    Inventory *arms = &context->tee->arms;
    const int32_t period = context->rules->weapons[arms->in_hand].refill;
    int8_t *ammo = &arms->ammo[arms->in_hand];
    if (period == 0 || arms->reload > 0 || *ammo == AMMO_UNLIMITED ||
        *ammo >= context->rules->max_ammo) {
        arms->refill = 0;
    } else if (arms->refill == 0) {
        arms->refill = period;
    } else if (--arms->refill == 0) {
        (*ammo)++;
        arms->refill = period;
    }
}

void weapon_step(const TeeStep *context) {
    Inventory *arms = &context->tee->arms;
    arms->reload = count_down(arms->reload);
    choose(context);
    arms->trigger = context->fire.pressed || (arms->trigger && context->fire.down);
    const bool pulled = arms->trigger || (context->fire.down && KINDS[arms->in_hand].repeats);
    if (pulled && arms->reload == 0 && arms->in_hand != WEAPON_NONE) {
        fire(context);
    }
    refill(context);
}
