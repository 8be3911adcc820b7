#include "shared/sim/beam.h"

#include "shared/sim/abilities.h"
#include "shared/sim/attack_sweep.h"
#include "shared/sim/shot.h"
#include "shared/sim/teleport.h"

static bool is_old_laser(const StepContext *step, const Projectile *beam) {
    return step->map->settings.old_laser != 0 && step_is_race(step, beam->stage);
}

static void hit_target(const StepContext *step, const Rules *rules, const Projectile *beam,
                       const SweepTarget *target) {
    requests_add_hit(step->requests, shot_hit(rules, beam, target->id, beam->origin));
    teleport_gun_hit_tee(step, beam, target->position);
    if (beam->weapon == WEAPON_PULLER) {
        const bool toward_owner =
            is_old_laser(step, beam) && !beam->orphan && state_is_solid(step->old, beam->shooter);
        const Vec toward = toward_owner ? step->old->tees[beam->shooter].position : beam->origin;
        impulse_add(&step->requests->tees[target->id].knockback,
                    vec_with_length(vec_sub(toward, target->position), rules->puller_knock));
    } else {
        step->requests->tees[target->id].unfreezes = true;
    }
}

static SweepTarget find_target(const StepContext *step, const Projectile *beam, Vec end,
                               int32_t lag) {
    const PlayerId owner = projectile_owner(beam);
    const AttackSweep sweep = {
        beam->stage,
        owner,
        beam->origin,
        end,
        step->rules->beam_radius,
        lag,
        .hits_attacker =
            beam->bounces > 0 && step_is_race(step, beam->stage) && !is_old_laser(step, beam),
        .spares_others = !weapon_hits_others(step->old, owner, beam->weapon)};
    return attack_sweep_first_target(step, &sweep);
}

// Fires one segment, and leaves `beam` ready for the next or without pellets.
static void fire_segment(const StepContext *step, const Rules *rules, Projectile *beam,
                         int32_t lag) {
    const Vec goal = vec_add(beam->origin, vec_from_angle(beam->angle, beam->reach));
    const RayHit ray = terrain_raycast(step->map, beam->origin, goal);
    const bool race = step_is_race(step, beam->stage);
    const Passage passage =
        race ? teleport_find_passage(step, MARK_SHOT_TELEPORT, (StepMove){beam->origin, ray.end},
                                     beam->shooter)
             : (Passage){0};
    const Vec end = passage.found ? passage.entrance : ray.end;
    const SweepTarget target = find_target(step, beam, end, lag);
    step_emit(step, beam->stage,
              (Event){.kind = EVENT_BEAM,
                      .tee = projectile_owner(beam),
                      .weapon = beam->weapon,
                      .shot = beam->shot,
                      .amount = beam->bounces,
                      .from = beam->origin,
                      .at = target.id != NOBODY ? target.nearest : end});
    const bool meets_wall = ray.tile != TILE_AIR && !passage.found;
    const bool may_go_on = beam->bounces < (race ? rules->race_bounces : rules->beam_bounces);
    beam->pellets = target.id == NOBODY && (meets_wall || passage.found) && may_go_on ? 1 : 0;
    if (target.id != NOBODY) {
        hit_target(step, rules, beam, &target);
    } else if (meets_wall && teleport_gun_hit_wall(step, beam, &ray)) {
        beam->pellets = 0;
    }
    beam->reach = MAX(beam->reach - vec_length(vec_sub(end, beam->origin)) - rules->bounce_cost, 0);
    if (passage.found) {
        beam->origin = teleport_exit_position(step->map, passage.exit);
    } else {
        beam->origin = vec_quantise(end);
        beam->angle = angle_wrap(ray.side ? TURN / 2 - beam->angle : -beam->angle);
    }
    beam->bounces++;
    beam->age = 1;
}

void beam_fire(const TeeStep *context) {
    TeeRequests *requests = &context->step->requests->tees[context->id];
    requests->projectile = shot_from_tee(context);
    requests->projectile.reach = context->rules->beam_reach;
    fire_segment(context->step, context->rules, &requests->projectile, context->lag);
    requests->fires_projectile = requests->projectile.pellets != 0;
}

void beam_step(const StepContext *step, const Rules *rules, Projectile *beam) {
    if (beam->age >= rules->beam_pause) {
        fire_segment(step, rules, beam, 0);
    } else {
        beam->age++;
    }
}
