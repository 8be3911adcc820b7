// Integer arithmetic for the rules. It gives the same bits on every compiler and CPU, and rounds
// toward zero so that left and right behave alike.
#pragma once

#include "shared/base/common.h"

typedef int32_t Fixed; // a length in 1/4096 world units; a speed is a length per step
typedef int32_t Ratio; // in 1/65536
typedef int32_t Angle; // in 1/8192 turns, clockwise on screen from "right"

enum {
    UNIT_SHIFT = 12,
    UNIT = 1 << UNIT_SHIFT,
    TILE_SHIFT = UNIT_SHIFT + 5,
    TILE = 1 << TILE_SHIFT,
    RATIO_ONE = 1 << 16,
    TURN = 8192,
    QUANTISE_SHIFT = UNIT_SHIFT - 2, // others see positions to a quarter unit
};

_Static_assert(-3 >> 1 == -2, "shifting right must round down");

typedef struct {
    Fixed x, y;
} Vec;

typedef struct {
    Vec low, high; // both included
} Box;

static inline int32_t int_abs(int32_t value) {
    return value < 0 ? -value : value;
}

static inline int32_t int_sign(int32_t value) {
    return (value > 0) - (value < 0);
}

// value * numerator / denominator, without overflowing on the way.
static inline int32_t int_mul_div(int32_t value, int32_t numerator, int32_t denominator) {
    return (int32_t)((int64_t)value * numerator / denominator);
}

static inline Fixed fixed_scale(Fixed value, Ratio ratio) {
    return int_mul_div(value, ratio, RATIO_ONE);
}

static inline Vec vec_add(Vec a, Vec b) {
    return (Vec){a.x + b.x, a.y + b.y};
}

static inline Vec vec_sub(Vec a, Vec b) {
    return (Vec){a.x - b.x, a.y - b.y};
}

static inline Vec vec_mul_div(Vec v, int32_t numerator, int32_t denominator) {
    return (Vec){int_mul_div(v.x, numerator, denominator),
                 int_mul_div(v.y, numerator, denominator)};
}

static inline int64_t vec_dot(Vec a, Vec b) {
    return (int64_t)a.x * b.x + (int64_t)a.y * b.y;
}

static inline bool vec_equal(Vec a, Vec b) {
    return a.x == b.x && a.y == b.y;
}

// An upper bound on the length, without a square root.
static inline Fixed vec_length_bound(Vec v) {
    return MAX(int_abs(v.x), int_abs(v.y)) + (MIN(int_abs(v.x), int_abs(v.y)) + 1) / 2;
}

static inline bool vec_shorter_than(Vec v, Fixed length) {
    return vec_dot(v, v) < (int64_t)length * length;
}

// Rounds down to what the wire keeps of a position.
static inline Vec vec_quantise(Vec v) {
    const Fixed mask = ~((1 << QUANTISE_SHIFT) - 1);
    return (Vec){v.x & mask, v.y & mask};
}

static inline Box box_around(Vec a, Vec b, Fixed margin) {
    return (Box){{MIN(a.x, b.x) - margin, MIN(a.y, b.y) - margin},
                 {MAX(a.x, b.x) + margin, MAX(a.y, b.y) + margin}};
}

static inline bool box_contains(Box box, Vec point) {
    return point.x >= box.low.x && point.x <= box.high.x && point.y >= box.low.y &&
           point.y <= box.high.y;
}

static inline Angle angle_wrap(Angle angle) {
    return angle & (TURN - 1);
}

static inline Angle angle_from_degrees(int32_t degrees) {
    return angle_wrap(int_mul_div(degrees, TURN, 360));
}

// Rounded down.
Fixed fixed_sqrt(int64_t square);

Fixed vec_length(Vec v);

// `v` at another length. A zero vector stays zero.
Vec vec_with_length(Vec v, Fixed length);

Vec vec_from_angle(Angle angle, Fixed length);

// The angle of `v`, to the nearest one; 0 for a zero vector.
Angle vec_angle(Vec v);

// The point of the segment `from`-`to` that is nearest to `point`.
Vec segment_nearest_point(Vec from, Vec to, Vec point);

// The base-2 logarithm of a ratio of at least 1.
Ratio ratio_log2(Ratio value);

// 2 to the power of minus `halvings`, which is not negative.
Ratio ratio_exp2_negative(int64_t halvings);
