// Running, jumping and falling.
#include "sim/movement.h"

#include "sim/step.h"
#include "sim/terrain.h"

Fixed speed_toward_limit(Fixed speed, Fixed change, Fixed limit) {
    if (change > 0) {
        return MAX(speed, MIN(speed + change, limit));
    }
    return MIN(speed, MAX(speed + change, -limit));
}

static void jump(const Turn *turn, bool grounded) {
    Tee *tee = turn->tee;
    tee->jump_ready = turn->jump.pressed || (tee->jump_ready && turn->jump.down);
    if (grounded) {
        tee->air_jump_spent = false;
    }
    if (tee->jump_ready && !tee->air_jump_spent) {
        tee->velocity.y = grounded ? -turn->rules->jump_speed : -turn->rules->air_jump_speed;
        tee->air_jump_spent = !grounded;
        tee->jump_ready = false;
        turn_announce(turn, (Event){.kind = grounded ? EVENT_JUMP : EVENT_AIR_JUMP});
    }
}

static Ratio friction(const Rules *rules, const Tee *tee, bool grounded) {
    if (!grounded) {
        return rules->air_friction;
    }
    return tee->velocity.y < -rules->takeoff_speed ? rules->takeoff_friction
                                                   : rules->ground_friction;
}

void movement_control(const Turn *turn) {
    const Rules *rules = turn->rules;
    Tee *tee = turn->tee;
    const bool grounded =
        terrain_supports(turn->step->map, rules, tee->position) || stoppers_support(turn);
    tee->velocity.y += rules->gravity;
    jump(turn, grounded);
    if (turn->move == 0) {
        tee->velocity.x = fixed_scale(tee->velocity.x, friction(rules, tee, grounded));
    } else {
        tee->velocity.x = speed_toward_limit(
            tee->velocity.x, turn->move * (grounded ? rules->ground_accel : rules->air_accel),
            grounded ? rules->ground_speed : rules->air_speed);
    }
}

// Fast tees cover less ground sideways than their velocity says. Rounding the result hides that in
// a running jump, and ends slow drift.
static Fixed sideways_travel(const Rules *rules, Vec velocity) {
    Fixed travel = int_abs(velocity.x);
    if (!vec_shorter_than(velocity, rules->slowdown_start)) {
        const int64_t excess = vec_length(velocity) - rules->slowdown_start;
        travel = fixed_scale(travel,
                             ratio_halved(excess * rules->slowdown_log2 / rules->slowdown_range));
    }
    const Fixed grain = rules->travel_grain;
    return int_sign(velocity.x) * ((travel + grain / 2) / grain * grain);
}

Vec speed_capped(const Rules *rules, Vec velocity) {
    return vec_shorter_than(velocity, rules->top_speed)
               ? velocity
               : vec_with_length(velocity, rules->top_speed);
}

Vec travel_at(const Rules *rules, Vec velocity) {
    return (Vec){sideways_travel(rules, velocity), velocity.y};
}

void movement_travel(const Turn *turn) {
    const Map *map = turn->step->map;
    Tee *tee = turn->tee;
    tee->velocity = speed_capped(turn->rules, tee->velocity);
    const Vec travel = stoppers_limit(turn, travel_at(turn->rules, tee->velocity));
    const Slide slide = terrain_slide(map, TEE_SHAPE, tee->position, travel);
    tee->velocity.x = slide.stopped_x ? 0 : tee->velocity.x;
    tee->velocity.y = slide.stopped_y ? 0 : tee->velocity.y;

    // A slide may bend round a corner, so a shortened one has to be checked against walls again.
    const Vec free = vec_sub(slide.end, tee->position);
    const Vec allowed = contact_limit(turn, free);
    tee->position = vec_equal(allowed, free)
                        ? slide.end
                        : terrain_slide(map, TEE_SHAPE, tee->position, allowed).end;
}
