#include "shared/sim/fixed.h"

enum { FINE_SHIFT = 30 }; // the precision that series are summed in

Fixed fixed_sqrt(int64_t square) {
    if (square <= 0) {
        return 0;
    }
    // Newton's method falls toward the root from any start above it.
    const int32_t bits = 64 - __builtin_clzll((uint64_t)square);
    int64_t root = (int64_t)1 << (bits + 1) / 2;
    for (int64_t next = (root + square / root) / 2; next < root;
         next = (root + square / root) / 2) {
        root = next;
    }
    return (Fixed)root;
}

Fixed vec_length(Vec v) {
    return fixed_sqrt(vec_dot(v, v));
}

Vec vec_with_length(Vec v, Fixed length) {
    const Fixed current = vec_length(v);
    return current == 0 ? v : vec_mul_div(v, length, current);
}

// The sine of up to a quarter turn, by its Taylor series.
static Ratio quarter_sine(Angle angle) {
    const int64_t half_pi = 1686629713;
    const int64_t radians = half_pi * angle / (TURN / 4);
    const int64_t square = radians * radians >> FINE_SHIFT;
    const int64_t one = (int64_t)1 << FINE_SHIFT;
    int64_t sum = one - square / 110;
    sum = one - (square * sum >> FINE_SHIFT) / 72;
    sum = one - (square * sum >> FINE_SHIFT) / 42;
    sum = one - (square * sum >> FINE_SHIFT) / 20;
    sum = one - (square * sum >> FINE_SHIFT) / 6;
    return (Ratio)(((radians * sum >> FINE_SHIFT) * RATIO_ONE + one / 2) >> FINE_SHIFT);
}

static Ratio sine(Angle angle) {
    const Angle in_half = angle & (TURN / 2 - 1);
    const Ratio size = quarter_sine(MIN(in_half, TURN / 2 - in_half));
    return angle_wrap(angle) < TURN / 2 ? size : -size;
}

Vec vec_from_angle(Angle angle, Fixed length) {
    return (Vec){fixed_scale(length, sine(angle + TURN / 4)), fixed_scale(length, sine(angle))};
}

// How far `v` lies clockwise of the line along `angle`.
static int64_t clockwise_of(Vec v, Angle angle) {
    return vec_dot(v, vec_from_angle(angle + TURN / 4, RATIO_ONE));
}

Angle vec_angle(Vec v) {
    const Vec folded = {int_abs(v.x), int_abs(v.y)};
    Angle angle = 0;
    for (Angle half = TURN / 8; half > 0; half /= 2) {
        angle += clockwise_of(folded, angle + half) > 0 ? half : 0;
    }
    angle += clockwise_of(folded, angle) > -clockwise_of(folded, angle + 1);
    angle = v.x < 0 ? TURN / 2 - angle : angle;
    return angle_wrap(v.y < 0 ? -angle : angle);
}

Vec segment_nearest_point(Vec from, Vec to, Vec point) {
    const Vec path = vec_sub(to, from);
    const Fixed length = vec_length(path);
    if (length == 0) {
        return from;
    }
    const int64_t along = vec_dot(vec_sub(point, from), path) / length;
    return vec_add(from, vec_mul_div(path, (Fixed)CLAMP(along, 0, length), length));
}

Ratio ratio_log2(Ratio value) {
    assert(value >= RATIO_ONE);
    const int64_t two = (int64_t)2 << FINE_SHIFT;
    int64_t rest = (int64_t)value * (two / 2 / RATIO_ONE);
    Ratio log = 0;
    for (; rest >= two; rest /= 2) {
        log += RATIO_ONE;
    }
    // Squaring doubles the logarithm, which brings its next bit in front of the point.
    for (Ratio bit = RATIO_ONE / 2; bit > 0; bit /= 2) {
        rest = rest * rest >> FINE_SHIFT;
        if (rest >= two) {
            rest /= 2;
            log += bit;
        }
    }
    return log;
}

Ratio ratio_exp2_negative(int64_t halvings) {
    assert(halvings >= 0);
    const int64_t one = (int64_t)1 << FINE_SHIFT;
    const int64_t ln2 = 744261118;
    const int64_t exponent = halvings % RATIO_ONE * ln2 / RATIO_ONE;
    int64_t sum = one;
#pragma GCC unroll 7 // so that it divides by constants
    for (int32_t term = 7; term > 0; term--) {
        sum = one - (exponent * sum >> FINE_SHIFT) / term;
    }
    return (Ratio)((sum * RATIO_ONE >> FINE_SHIFT) >> MIN(halvings / RATIO_ONE, 32));
}
