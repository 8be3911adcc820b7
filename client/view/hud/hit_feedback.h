// What one seat has just felt: hits given and taken, an empty weapon, a new phase, a silent server.
#pragma once

#include "client/view/world/seat_context.h"

enum { MAX_DAMAGE_INDICATORS = 4 };

typedef struct {
    Seconds age;
    float angle; // toward the attacker
} DamageIndicator;

// The times are how long ago.
typedef struct {
    const Model *model;
    int32_t seat;
    Listener listener;
    Seconds since_hit, since_kill, since_empty, since_snapshot, since_joining, since_phase;
    Seconds since_new_device; // since the player last took up a new kind of device
    float shake;              // how far the ground shakes, in world units
    DamageIndicator indicators[MAX_DAMAGE_INDICATORS]; // a ring
    int32_t next_indicator;
    int64_t snapshots;
} HitFeedback;

// It must stay put until `parent` is detached.
void hit_feedback_init(HitFeedback *feedback, const Model *model, int32_t seat, EventBus *bus,
                       const Listener *parent);

// Once a frame, while in a match.
void hit_feedback_update(HitFeedback *feedback, Seconds passed);

// How far the tremor has moved the camera at that time.
Vec2 hit_feedback_shake(const HitFeedback *feedback, Seconds time);
