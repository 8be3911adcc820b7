// The laser and the puller. Each stretch of a beam is instant; between stretches it waits at the
// wall as a projectile.
#include "sim/step.h"

#include "sim/terrain.h"

static void hit(const Step *step, const Projectile *beam, const Target *target) {
    requests_add_hit(step->requests, weapon_hit(step->rules, beam, target->id, beam->origin));
    if (beam->weapon == WEAPON_PULLER) {
        const Vec back = vec_sub(beam->origin, target->position);
        force_add(&step->requests->tees[target->id].knock,
                  vec_with_length(back, step->rules->puller_knock));
    } else {
        step->requests->tees[target->id].thaws = true;
    }
}

// Shoots one stretch, and leaves `beam` ready for the next or without pellets.
static void shine(const Step *step, Projectile *beam, int32_t lag) {
    const Vec goal = vec_add(beam->origin, vec_toward(beam->angle, beam->reach));
    const Trace trace = terrain_trace(step->map, beam->origin, goal);
    const bool race = step_is_race(step, beam->stage);
    const Sweep sweep = {beam->stage,
                         projectile_owner(beam),
                         beam->origin,
                         trace.end,
                         step->rules->beam_radius,
                         lag,
                         .hits_attacker = race && beam->bounces > 0};
    const Target target = step_first_target(step, &sweep);
    step_announce(step, beam->stage,
                  (Event){.kind = EVENT_BEAM,
                          .tee = projectile_owner(beam),
                          .weapon = beam->weapon,
                          .shot = beam->shot,
                          .amount = beam->bounces,
                          .from = beam->origin,
                          .at = target.id != NOBODY ? target.nearest : trace.end});
    if (target.id != NOBODY) {
        hit(step, beam, &target);
    }
    const bool bounces = target.id == NOBODY && trace.tile != TILE_AIR &&
                         beam->bounces < (race ? MOST_BOUNCES : step->rules->beam_bounces);
    beam->pellets = bounces ? 1 : 0;
    beam->reach = MAX(beam->reach - vec_length(vec_sub(trace.end, beam->origin)), 0);
    beam->origin = vec_coarse(trace.end);
    beam->angle = angle_wrap(trace.side ? TURN / 2 - beam->angle : -beam->angle);
    beam->bounces++;
    beam->age = 1;
}

void beam_fire(const Turn *turn) {
    TeeRequests *requests = &turn->step->requests->tees[turn->id];
    requests->launch = weapon_shot(turn);
    requests->launch.reach = turn->rules->beam_reach;
    shine(turn->step, &requests->launch, turn->lag);
    requests->launches = requests->launch.pellets != 0;
}

void beam_step(const Step *step, Projectile *beam) {
    if (beam->age >= step->rules->beam_pause) {
        shine(step, beam, 0);
    } else {
        beam->age++;
    }
}
