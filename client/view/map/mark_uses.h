// Where tees have just used a spring or a portal, so that it can bounce.
#pragma once

#include "client/platform/graphics/geometry.h"

#define MARK_USE_SECONDS 0.5F

enum { MAX_MARK_USES = 8 };

// A zeroed one is empty.
typedef struct {
    Vec2 positions[MAX_MARK_USES];
    float left[MAX_MARK_USES]; // falls from 1 to 0
    int32_t next;
} MarkUses;

static inline void mark_uses_add(MarkUses *uses, Vec2 position) {
    uses->positions[uses->next] = position;
    uses->left[uses->next] = 1;
    uses->next = (uses->next + 1) % MAX_MARK_USES;
}

static inline void mark_uses_update(MarkUses *uses, float dt) {
    for (int32_t i = 0; i < MAX_MARK_USES; i++) {
        uses->left[i] = fmaxf(uses->left[i] - dt / MARK_USE_SECONDS, 0);
    }
}

// A swing about 0 that starts upward at the latest use within `area`, and dies away.
static inline float mark_uses_bounce(const MarkUses *uses, Rect area) {
    float left = 0;
    for (int32_t i = 0; i < MAX_MARK_USES; i++) {
        left = rect_contains(area, uses->positions[i]) ? fmaxf(left, uses->left[i]) : left;
    }
    return left * left * sinf((1 - left) * 2.5F * FULL_TURN);
}
