#include "shared/sim/weapon.h"

#include "shared/sim/abilities.h"
#include "shared/sim/beam.h"
#include "shared/sim/inventory.h"
#include "shared/sim/melee.h"
#include "shared/sim/projectile.h"

static void switch_weapon(const TeeStep *context) {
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

static void attack(const TeeStep *context, AttackKind kind) {
    switch (kind) {
    case ATTACK_HAMMER:
        hammer_fire(context);
        break;
    case ATTACK_PROJECTILE:
        projectile_fire(context);
        break;
    case ATTACK_BEAM:
        beam_fire(context);
        break;
    case ATTACK_DASH:
        ninja_fire(context);
        break;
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
    attack(context, weapon_attack(weapon));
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
    switch_weapon(context);
    arms->trigger = context->fire.pressed || (arms->trigger && context->fire.down);
    const bool has_jetpack = tee_holds_jetpack(context->tee);
    if (has_jetpack && context->fire.down) {
        Tee *tee = context->tee;
        tee->velocity =
            vec_sub(tee->velocity, vec_from_angle(tee->input.aim, context->rules->jetpack_accel));
    }
    const bool pulled = arms->trigger ||
                        (context->fire.down && (has_jetpack || weapon_is_automatic(arms->in_hand)));
    if (pulled && arms->reload == 0 && arms->in_hand != WEAPON_NONE) {
        fire(context);
    }
    refill(context);
}
