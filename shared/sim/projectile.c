#include "shared/sim/projectile.h"

#include "shared/sim/attack_sweep.h"
#include "shared/sim/beam.h"
#include "shared/sim/inventory.h"
#include "shared/sim/shot.h"
#include "shared/sim/terrain.h"

// Pellet 0 flies along the aim, and the rest in pairs on either side of it.
static Vec launch_velocity(const Rules *rules, const Projectile *projectile, int32_t pellet) {
    const Angle spreads[] = {0, rules->shotgun_inner_angle, rules->shotgun_outer_angle};
    const Ratio speeds[] = {RATIO_ONE, rules->shotgun_inner_speed, rules->shotgun_outer_speed};
    const int32_t pair = (pellet + 1) / 2;
    return vec_from_angle(projectile->angle + (pellet % 2 == 0 ? spreads[pair] : -spreads[pair]),
                          fixed_scale(rules->weapons[projectile->weapon].speed, speeds[pair]));
}

Vec projectile_position(const Rules *rules, const Projectile *projectile, int32_t pellet,
                        int32_t age) {
    const WeaponRules *weapon = &rules->weapons[projectile->weapon];
    const int32_t flown = CLAMP(age - 1, 0, weapon->life);
    Vec offset = vec_mul_div(launch_velocity(rules, projectile, pellet), flown, 1);
    offset.y += int_mul_div(weapon->fall, flown * flown, 2);
    return vec_add(projectile->origin, offset);
}

void projectile_fire(const TeeStep *context) {
    Projectile shot = shot_from_tee(context);
    const Vec muzzle = vec_add(shot.origin, vec_from_angle(shot.angle, context->rules->muzzle));
    // Rounded as the wire would, so that every client flies it exactly as the server does.
    shot.origin = vec_quantise(terrain_raycast(context->step->map, shot.origin, muzzle).end);
    shot.pellets =
        (uint8_t)((1 << (shot.weapon == WEAPON_SHOTGUN ? context->rules->shotgun_pellets : 1)) - 1);
    context->step->requests->tees[context->id].fires_projectile = true;
    context->step->requests->tees[context->id].projectile = shot;
}

static Ratio blast_strength(const Rules *rules, Fixed distance) {
    if (distance <= rules->blast_core) {
        return RATIO_ONE;
    }
    return int_mul_div(RATIO_ONE, rules->blast_radius - distance,
                       rules->blast_radius - rules->blast_core);
}

static void explode(const StepContext *step, const Projectile *grenade, Vec centre) {
    const Rules *rules = step->rules;
    const AttackSweep sweep = {grenade->stage, projectile_owner(grenade), centre,
                               centre,         rules->blast_radius,       .hits_attacker = true};
    SweepTarget targets[MAX_PLAYERS];
    const int32_t count = attack_sweep_targets(step, &sweep, targets);
    for (int32_t i = 0; i < count; i++) {
        const Vec offset = vec_sub(targets[i].position, centre);
        const Ratio strength = blast_strength(rules, vec_length(offset));
        Hit hit = shot_hit(rules, grenade, targets[i].id, centre);
        const bool too_weak = hit.damage > 0 && fixed_scale(hit.damage, strength) == 0;
        if (!too_weak) {
            hit.damage = fixed_scale(hit.damage, strength);
            requests_add_hit(step->requests, hit);
            const Vec away = vec_equal(offset, (Vec){0, 0}) ? (Vec){0, -UNIT} : offset;
            impulse_add(&step->requests->tees[targets[i].id].explosion_impulse,
                        vec_with_length(away, fixed_scale(rules->blast_knock, strength)));
        }
    }
}

// Returns whether the pellet flies on.
static bool fly(const StepContext *step, const Projectile *shot, int32_t pellet) {
    const Rules *rules = step->rules;
    const Vec from = projectile_position(rules, shot, pellet, shot->age);
    const RayHit ray =
        terrain_raycast(step->map, from, projectile_position(rules, shot, pellet, shot->age + 1));
    const AttackSweep sweep = {shot->stage, projectile_owner(shot),       from,
                               ray.end,     .radius = rules->shot_radius, .lasts_a_step = true};
    const SweepTarget target = attack_sweep_first_target(step, &sweep);
    const bool expires = shot->age >= rules->weapons[shot->weapon].life;
    if (target.id == NOBODY && ray.tile == TILE_AIR && !expires) {
        return true;
    }
    Event event = {.tee = projectile_owner(shot),
                   .weapon = shot->weapon,
                   .shot = shot->shot,
                   .at = target.id != NOBODY ? target.nearest : ray.end};
    if (weapon_explodes(shot->weapon)) {
        explode(step, shot, event.at);
        event.kind = EVENT_EXPLOSION;
        step_emit(step, shot->stage, event);
    } else if (target.id != NOBODY) {
        const Vec behind =
            vec_sub(target.position, vec_from_angle(shot->angle, rules->shot_radius));
        requests_add_hit(step->requests, shot_hit(rules, shot, target.id, behind));
    } else if (ray.tile != TILE_AIR && pellet == 0) {
        event.kind = EVENT_IMPACT;
        step_emit(step, shot->stage, event);
    }
    return false;
}

void projectile_step(const StepContext *step, const Projectile *old, Projectile *next) {
    *next = *old;
    if (weapon_is_beam(old->weapon)) {
        beam_step(step, next);
        return;
    }
    for (int32_t pellet = 0; pellet < PELLET_COUNT; pellet++) {
        if ((old->pellets >> pellet & 1) != 0 && !fly(step, old, pellet)) {
            next->pellets &= (uint8_t) ~(1U << pellet);
        }
    }
    next->age++;
}
