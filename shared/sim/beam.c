#include "shared/sim/beam.h"

#include "shared/sim/attack_sweep.h"
#include "shared/sim/shot.h"
#include "shared/sim/terrain.h"

static void hit_target(const StepContext *step, const Projectile *beam, const SweepTarget *target) {
    requests_add_hit(step->requests, shot_hit(step->rules, beam, target->id, beam->origin));
    if (beam->weapon == WEAPON_PULLER) {
        const Vec back = vec_sub(beam->origin, target->position);
        impulse_add(&step->requests->tees[target->id].knockback,
                    vec_with_length(back, step->rules->puller_knock));
    } else {
        step->requests->tees[target->id].unfreezes = true;
    }
}

// Fires one segment, and leaves `beam` ready for the next or without pellets.
static void fire_segment(const StepContext *step, Projectile *beam, int32_t lag) {
    const Vec goal = vec_add(beam->origin, vec_from_angle(beam->angle, beam->reach));
    const RayHit ray = terrain_raycast(step->map, beam->origin, goal);
    const bool race = step_is_race(step, beam->stage);
    const AttackSweep sweep = {beam->stage,
                               projectile_owner(beam),
                               beam->origin,
                               ray.end,
                               step->rules->beam_radius,
                               lag,
                               .hits_attacker = race && beam->bounces > 0};
    const SweepTarget target = attack_sweep_first_target(step, &sweep);
    step_emit(step, beam->stage,
              (Event){.kind = EVENT_BEAM,
                      .tee = projectile_owner(beam),
                      .weapon = beam->weapon,
                      .shot = beam->shot,
                      .amount = beam->bounces,
                      .from = beam->origin,
                      .at = target.id != NOBODY ? target.nearest : ray.end});
    if (target.id != NOBODY) {
        hit_target(step, beam, &target);
    }
    const bool bounces = target.id == NOBODY && ray.tile != TILE_AIR &&
                         beam->bounces < (race ? MAX_BOUNCES : step->rules->beam_bounces);
    beam->pellets = bounces ? 1 : 0;
    beam->reach = MAX(beam->reach - vec_length(vec_sub(ray.end, beam->origin)), 0);
    beam->origin = vec_quantise(ray.end);
    beam->angle = angle_wrap(ray.side ? TURN / 2 - beam->angle : -beam->angle);
    beam->bounces++;
    beam->age = 1;
}

void beam_fire(const TeeStep *context) {
    TeeRequests *requests = &context->step->requests->tees[context->id];
    requests->projectile = shot_from_tee(context);
    requests->projectile.reach = context->rules->beam_reach;
    fire_segment(context->step, &requests->projectile, context->lag);
    requests->fires_projectile = requests->projectile.pellets != 0;
}

void beam_step(const StepContext *step, Projectile *beam) {
    if (beam->age >= step->rules->beam_pause) {
        fire_segment(step, beam, 0);
    } else {
        beam->age++;
    }
}
