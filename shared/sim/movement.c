#include "shared/sim/movement.h"

#include "shared/sim/abilities.h"
#include "shared/sim/stopper.h"
#include "shared/sim/tee_collision.h"
#include "shared/sim/terrain.h"
#include "shared/sim/velocity.h"

static void jump(const TeeStep *context, Footing footing) {
    Tee *tee = context->tee;
    const bool grounded = footing == FOOTING_GROUND;
    tee->jump_ready = context->jump.pressed || (tee->jump_ready && context->jump.down);
    if (footing != FOOTING_NONE) {
        tee_set_air_jumps_used(tee, 0);
    }
    if (tee->jump_ready &&
        ((grounded && !tee_has_ability(tee, ABILITY_NO_GROUND_JUMP)) || tee_has_air_jump(tee))) {
        tee->velocity.y = grounded ? -context->rules->jump_speed : -context->rules->air_jump_speed;
        if (!grounded || tee_has_ability(tee, ABILITY_SINGLE_JUMP)) {
            const int32_t allowed = 1 + MAX(tee->abilities.extra_air_jumps, 0);
            tee_set_air_jumps_used(tee, MIN(tee_air_jumps_used(tee) + 1, allowed));
        }
        tee->jump_ready = false;
        tee_step_emit(context, (Event){.kind = grounded ? EVENT_JUMP : EVENT_AIR_JUMP});
    }
}

static Ratio friction(const Rules *rules, const Tee *tee, bool grounded) {
    if (!grounded) {
        return rules->air_friction;
    }
    return tee->velocity.y < -rules->takeoff_speed ? rules->takeoff_friction
                                                   : rules->ground_friction;
}

void movement_apply_input(const TeeStep *context) {
    const Rules *rules = context->rules;
    Tee *tee = context->tee;
    const Footing footing = terrain_is_on_ground(context->step->map, rules, tee->position)
                                ? FOOTING_GROUND
                                : stoppers_footing(context);
    const bool grounded = footing == FOOTING_GROUND;
    tee->velocity.y += rules->gravity;
    jump(context, footing);
    if (context->move == 0) {
        tee->velocity.x = fixed_scale(tee->velocity.x, friction(rules, tee, grounded));
    } else {
        tee->velocity.x = speed_add_clamped(
            tee->velocity.x, context->move * (grounded ? rules->ground_accel : rules->air_accel),
            grounded ? rules->ground_speed : rules->air_speed);
    }
}

void movement_move(const TeeStep *context) {
    const Map *map = context->step->map;
    Tee *tee = context->tee;
    tee->velocity = velocity_clamped(context->rules, tee->velocity);
    const Vec travel = stoppers_limit(context, velocity_to_move(context->rules, tee->velocity));
    const SlideResult slide = terrain_slide(map, TEE_SHAPE, tee->position, travel);
    if (slide.stopped_x) {
        tee->velocity.x = -fixed_scale(tee->velocity.x, context->rules->wall_bounce);
    }
    if (slide.stopped_y) {
        tee->velocity.y = -fixed_scale(tee->velocity.y, context->rules->floor_bounce);
    }
    context->step->requests->tees[context->id].met_wall = slide.stopped_x;
    tee->wall_jump_spent = tee->wall_jump_spent && (slide.stopped_x || travel.x == 0);

    // A slide may bend round a corner, so a shortened one has to be checked against walls again.
    const Vec free = vec_sub(slide.end, tee->position);
    const Vec allowed = tee_collision_limit(context, free);
    tee->position = vec_equal(allowed, free)
                        ? slide.end
                        : terrain_slide(map, TEE_SHAPE, tee->position, allowed).end;
}
