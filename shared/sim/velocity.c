#include "shared/sim/velocity.h"

Fixed speed_add_clamped(Fixed speed, Fixed change, Fixed limit) {
    if (change > 0) {
        return MAX(speed, MIN(speed + change, limit));
    }
    return MIN(speed, MAX(speed + change, -limit));
}

// Fast tees move less far sideways than their velocity says. Rounding the result hides that in a
// running jump, and ends slow drift.
static Fixed sideways_travel(const Rules *rules, Vec velocity) {
    Fixed travel = int_abs(velocity.x);
    if (travel > 0 && !vec_shorter_than(velocity, rules->slowdown_start)) {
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
