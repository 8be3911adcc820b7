#include "shared/sim/movement.h"

#include "shared/sim/stopper.h"
#include "shared/sim/tee_collision.h"
#include "shared/sim/terrain.h"
#include "shared/sim/velocity.h"

static void jump(const TeeStep *context, bool grounded) {
    Tee *tee = context->tee;
    tee->jump_ready = context->jump.pressed || (tee->jump_ready && context->jump.down);
    if (grounded) {
        tee->air_jump_spent = false;
    }
    if (tee->jump_ready && !tee->air_jump_spent) {
        tee->velocity.y = grounded ? -context->rules->jump_speed : -context->rules->air_jump_speed;
        tee->air_jump_spent = !grounded;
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
    const bool grounded = terrain_is_on_ground(context->step->map, rules, tee->position) ||
                          stoppers_are_ground(context);
    tee->velocity.y += rules->gravity;
    jump(context, grounded);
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
    tee->velocity.x = slide.stopped_x ? 0 : tee->velocity.x;
    tee->velocity.y = slide.stopped_y ? 0 : tee->velocity.y;

    // A slide may bend round a corner, so a shortened one has to be checked against walls again.
    const Vec free = vec_sub(slide.end, tee->position);
    const Vec allowed = tee_collision_limit(context, free);
    tee->position = vec_equal(allowed, free)
                        ? slide.end
                        : terrain_slide(map, TEE_SHAPE, tee->position, allowed).end;
}
