// Running, jumping and falling.
#include "shared/sim/movement.h"

#include "shared/sim/step.h"
#include "shared/sim/terrain.h"

Fixed speed_add_clamped(Fixed speed, Fixed change, Fixed limit) {
    if (change > 0) {
        return MAX(speed, MIN(speed + change, limit));
    }
    return MIN(speed, MAX(speed + change, -limit));
}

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

// Fast tees cover less ground sideways than their velocity says. Rounding the result hides that in
// a running jump, and ends slow drift.
static Fixed sideways_travel(const Rules *rules, Vec velocity) {
    Fixed travel = int_abs(velocity.x);
    if (!vec_shorter_than(velocity, rules->slowdown_start)) {
        const int64_t excess = vec_length(velocity) - rules->slowdown_start;
        travel = fixed_scale(
            travel, ratio_exp2_negative(excess * rules->slowdown_log2 / rules->slowdown_range));
    }
    const Fixed grain = rules->travel_grain;
    return int_sign(velocity.x) * ((travel + grain / 2) / grain * grain);
}

Vec velocity_clamped(const Rules *rules, Vec velocity) {
    return vec_shorter_than(velocity, rules->top_speed)
               ? velocity
               : vec_with_length(velocity, rules->top_speed);
}

Vec velocity_to_move(const Rules *rules, Vec velocity) {
    return (Vec){sideways_travel(rules, velocity), velocity.y};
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
