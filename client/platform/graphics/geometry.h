// Points, rectangles and transforms, in pixels or world units. y grows downward, so a positive
// angle, in radians, rotates clockwise.
#pragma once

#include "shared/base/common.h"

#include <math.h>

#define HALF_TURN 3.14159265F
#define FULL_TURN (2 * HALF_TURN)
#define DEGREE (HALF_TURN / 180)

typedef struct {
    float x, y;
} Vec2;

typedef struct {
    float x, y, width, height;
} Rect;

// Takes a point p to origin + p.x * right + p.y * down.
typedef struct {
    Vec2 origin, right, down;
} Transform;

static inline float lerp(float from, float to, float t) {
    return from + (to - from) * t;
}

static inline float saturate(float value) {
    return CLAMP(value, 0.0F, 1.0F);
}

static inline float fraction(float value) {
    return value - floorf(value);
}

static inline int32_t floor_to_int(float value) {
    const int32_t whole = (int32_t)value;
    return whole - (value < (float)whole);
}

static inline int32_t ceil_to_int(float value) {
    return -floor_to_int(-value);
}

static inline int32_t round_to_int(float value) {
    return floor_to_int(value + 0.5F);
}

// Exponential smoothing: the distance to `target` shrinks by a factor of e every 1/`rate` seconds,
// at any frame rate.
static inline float ease_toward(float value, float target, float rate, float dt) {
    return lerp(target, value, expf(-rate * dt));
}

static inline Vec2 vec2_add(Vec2 a, Vec2 b) {
    return (Vec2){a.x + b.x, a.y + b.y};
}

static inline Vec2 vec2_sub(Vec2 a, Vec2 b) {
    return (Vec2){a.x - b.x, a.y - b.y};
}

static inline Vec2 vec2_scale(Vec2 v, float factor) {
    return (Vec2){v.x * factor, v.y * factor};
}

static inline Vec2 vec2_add_scaled(Vec2 a, Vec2 b, float factor) {
    return vec2_add(a, vec2_scale(b, factor));
}

static inline Vec2 vec2_lerp(Vec2 from, Vec2 to, float t) {
    return (Vec2){lerp(from.x, to.x, t), lerp(from.y, to.y, t)};
}

static inline float vec2_length(Vec2 v) {
    return sqrtf(v.x * v.x + v.y * v.y);
}

static inline float vec2_angle(Vec2 v) {
    return atan2f(v.y, v.x);
}

static inline Vec2 vec2_from_angle(float angle) {
    return (Vec2){cosf(angle), sinf(angle)};
}

static inline Vec2 rect_centre(Rect rect) {
    return (Vec2){rect.x + rect.width / 2, rect.y + rect.height / 2};
}

// A negative margin shrinks it.
static inline Rect rect_grow(Rect rect, float margin) {
    return (Rect){rect.x - margin, rect.y - margin, rect.width + 2 * margin,
                  rect.height + 2 * margin};
}

// About the origin.
static inline Rect rect_scale(Rect rect, float factor) {
    return (Rect){rect.x * factor, rect.y * factor, rect.width * factor, rect.height * factor};
}

static inline bool rect_contains(Rect rect, Vec2 point) {
    return point.x >= rect.x && point.x < rect.x + rect.width && point.y >= rect.y &&
           point.y < rect.y + rect.height;
}

// The intersection, which may be empty.
static inline Rect rect_overlap(Rect a, Rect b) {
    const float left = MAX(a.x, b.x);
    const float top = MAX(a.y, b.y);
    return (Rect){left, top, MIN(a.x + a.width, b.x + b.width) - left,
                  MIN(a.y + a.height, b.y + b.height) - top};
}

static inline bool rect_lies_within(Rect inner, Rect outer) {
    return inner.x >= outer.x && inner.y >= outer.y &&
           inner.x + inner.width <= outer.x + outer.width &&
           inner.y + inner.height <= outer.y + outer.height;
}

static inline bool rect_is_empty(Rect rect) {
    return rect.width <= 0 || rect.height <= 0;
}

static inline Transform transform_at(Vec2 origin, float scale) {
    return (Transform){origin, {scale, 0}, {0, scale}};
}

static inline Vec2 transform_apply(Transform transform, Vec2 point) {
    return vec2_add_scaled(vec2_add_scaled(transform.origin, transform.right, point.x),
                           transform.down, point.y);
}

// These three act in the transform's own space, as nested SVG groups do.
static inline Transform transform_translate(Transform transform, Vec2 offset) {
    return (Transform){transform_apply(transform, offset), transform.right, transform.down};
}

static inline Transform transform_rotate(Transform transform, float angle) {
    const Vec2 rotation = vec2_from_angle(angle);
    return (Transform){
        transform.origin,
        vec2_add_scaled(vec2_scale(transform.right, rotation.x), transform.down, rotation.y),
        vec2_add_scaled(vec2_scale(transform.down, rotation.x), transform.right, -rotation.y)};
}

static inline Transform transform_scale(Transform transform, float x, float y) {
    return (Transform){transform.origin, vec2_scale(transform.right, x),
                       vec2_scale(transform.down, y)};
}
