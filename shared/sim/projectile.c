#include "shared/sim/projectile.h"

#include "shared/sim/abilities.h"
#include "shared/sim/attack_sweep.h"
#include "shared/sim/beam.h"
#include "shared/sim/blast.h"
#include "shared/sim/inventory.h"
#include "shared/sim/map_rules.h"
#include "shared/sim/shot.h"
#include "shared/sim/teleport.h"
#include "shared/sim/terrain.h"

// Pellet 0 flies along the aim, and the rest in pairs on either side of it.
static Vec launch_velocity(const Rules *rules, const Projectile *projectile, int32_t pellet) {
    const Angle spreads[] = {0, rules->shotgun_inner_angle, rules->shotgun_outer_angle};
    const Ratio speeds[] = {RATIO_ONE, rules->shotgun_inner_speed, rules->shotgun_outer_speed};
    const int32_t pair = (pellet + 1) / 2;
    return vec_from_angle(projectile->angle + (pellet % 2 == 0 ? spreads[pair] : -spreads[pair]),
                          fixed_scale(rules->weapons[projectile->weapon].speed, speeds[pair]));
}

static Fixed coordinate(int64_t value) {
    return (Fixed)CLAMP(value, LOWEST_COORDINATE, HIGHEST_COORDINATE);
}

Vec projectile_position(const Rules *rules, const Projectile *projectile, int32_t pellet,
                        int32_t age) {
    const WeaponRules *weapon = &rules->weapons[projectile->weapon];
    const int64_t flown = CLAMP(age - 1, 0, weapon->life);
    const Vec velocity = launch_velocity(rules, projectile, pellet);
    return (Vec){
        coordinate(projectile->origin.x + velocity.x * flown),
        coordinate(projectile->origin.y + velocity.y * flown + weapon->fall * flown * flown / 2)};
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

static AttackSweep sweep_of(const StepContext *step, const Projectile *shot, StepMove path,
                            Fixed radius) {
    const PlayerId owner = projectile_owner(shot);
    return (AttackSweep){
        shot->stage, owner,  path.from,
        path.to,     radius, .spares_others = !weapon_hits_others(step->old, owner, shot->weapon)};
}

static void explode(const StepContext *step, const Rules *rules, const Projectile *grenade,
                    Vec centre) {
    AttackSweep sweep = sweep_of(step, grenade, (StepMove){centre, centre}, rules->blast_radius);
    sweep.hits_attacker = true;
    SweepTarget targets[MAX_PLAYERS];
    const int32_t count = attack_sweep_targets(step, &sweep, targets);
    const bool is_ddnet = step_has_ddnet_rules(step, grenade->stage);
    for (int32_t i = 0; i < count; i++) {
        const Vec offset = vec_sub(targets[i].position, centre);
        const Ratio strength = blast_strength(rules, vec_length(offset));
        Hit hit = shot_hit(rules, grenade, targets[i].id, centre);
        const bool too_weak = hit.damage > 0 && fixed_scale(hit.damage, strength) == 0;
        if (is_ddnet || !too_weak) {
            hit.damage = fixed_scale(hit.damage, strength);
            requests_add_hit(step->requests, hit);
            impulse_add(&step->requests->tees[targets[i].id].explosion_impulse,
                        is_ddnet ? blast_push(rules, offset)
                                 : blast_knock(rules, offset, strength));
        }
    }
}

// `target` may be nobody, and `ray` may have met no wall.
static void end_flight(const StepContext *step, const Rules *rules, const Projectile *shot,
                       int32_t pellet, const SweepTarget *target, const RayHit *ray) {
    if (target->id != NOBODY) {
        teleport_gun_hit_tee(step, shot, target->position);
    } else if (ray->tile != TILE_AIR) {
        teleport_gun_hit_wall(step, shot, ray);
    }
    Event event = {.tee = projectile_owner(shot),
                   .weapon = shot->weapon,
                   .shot = shot->shot,
                   .at = target->id != NOBODY ? target->nearest : ray->end};
    if (weapon_explodes(shot->weapon)) {
        explode(step, rules, shot, event.at);
        event.kind = EVENT_EXPLOSION;
        step_emit(step, shot->stage, event);
    } else if (target->id != NOBODY) {
        const Vec behind =
            vec_sub(target->position, vec_from_angle(shot->angle, rules->shot_radius));
        requests_add_hit(step->requests, shot_hit(rules, shot, target->id, behind));
    } else if (ray->tile != TILE_AIR && pellet == 0) {
        event.kind = EVENT_IMPACT;
        step_emit(step, shot->stage, event);
    }
}

// A shot of several pellets has one origin, so it cannot pass a teleporter.
static Passage find_passage(const StepContext *step, const Projectile *shot, StepMove path) {
    return marks_have(&step->map->marks, MARK_SHOT_TELEPORT) && shot->pellets == 1 &&
                   step_is_race(step, shot->stage)
               ? teleport_find_passage(step, MARK_SHOT_TELEPORT, path, shot->shooter)
               : (Passage){0};
}

static void fly(const StepContext *step, const Rules *rules, const Projectile *shot, int32_t pellet,
                Projectile *next) {
    const Vec from = projectile_position(rules, shot, pellet, shot->age);
    RayHit ray =
        terrain_raycast(step->map, from, projectile_position(rules, shot, pellet, shot->age + 1));
    const Passage passage = find_passage(step, shot, (StepMove){from, ray.end});
    ray = passage.found ? (RayHit){.end = passage.entrance} : ray;
    AttackSweep sweep = sweep_of(step, shot, (StepMove){from, ray.end}, rules->shot_radius);
    sweep.lasts_a_step = true;
    const SweepTarget target = attack_sweep_first_target(step, &sweep);
    const bool expires = shot->earlier_age + shot->age >= rules->weapons[shot->weapon].life;
    if (target.id != NOBODY || ray.tile != TILE_AIR || expires) {
        end_flight(step, rules, shot, pellet, &target, &ray);
        next->pellets &= (uint8_t) ~(1U << pellet);
    } else if (passage.found) {
        next->origin = teleport_exit_position(step->map, passage.exit);
        next->earlier_age += shot->age;
        next->age = 1;
    }
}

// Or a racer could throw a grenade, restart, and be pushed by it.
static bool dies_with_owner(const StepContext *step, const Projectile *shot) {
    return weapon_explodes(shot->weapon) && step_has_ddnet_rules(step, shot->stage) &&
           (shot->orphan || step->old->tees[shot->shooter].state != TEE_ALIVE);
}

void projectile_step(const StepContext *step, const Projectile *old, Projectile *next) {
    *next = *old;
    Rules scratch;
    const Rules *rules = rules_for_shot(step->rules, step->map, old, &scratch);
    if (weapon_is_beam(old->weapon)) {
        beam_step(step, rules, next);
        return;
    }
    next->age++;
    if (old->map_rules != 0 && dies_with_owner(step, old)) {
        next->pellets = 0;
        return;
    }
    for (int32_t pellet = 0; pellet < PELLET_COUNT; pellet++) {
        if ((old->pellets >> pellet & 1) != 0) {
            fly(step, rules, old, pellet, next);
        }
    }
}
