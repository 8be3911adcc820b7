#include "shared/sim/blast.h"

enum { WEAKEST_PUSH = 100 * UNIT / STEPS_PER_SECOND };

Ratio blast_strength(const Rules *rules, Fixed distance) {
    if (distance <= rules->blast_core) {
        return RATIO_ONE;
    }
    return distance >= rules->blast_radius ? 0
                                           : int_mul_div(RATIO_ONE, rules->blast_radius - distance,
                                                         rules->blast_radius - rules->blast_core);
}

Vec blast_knock(const Rules *rules, Vec offset, Ratio strength) {
    const Vec away = vec_equal(offset, (Vec){0, 0}) ? (Vec){0, -UNIT} : offset;
    return vec_with_length(away, fixed_scale(rules->blast_knock, strength));
}

Vec blast_push(const Rules *rules, Vec offset) {
    const Vec push = blast_knock(rules, offset, blast_strength(rules, vec_length(offset)));
    return vec_shorter_than(push, WEAKEST_PUSH) ? (Vec){0, 0} : push;
}
