// Timers for the HUD's feedback to one seat: hits given and taken, screen shake, rumble, an empty
// weapon, a new phase, match point, missing snapshots.
#pragma once

#include "client/model/world/match_point_model.h"
#include "client/platform/input/gamepads.h"
#include "client/view/world/seat_context.h"

enum { MAX_DAMAGE_INDICATORS = 4 };

typedef struct {
    Seconds age;
    float angle; // toward the attacker
} DamageIndicator;

// Each `since_` member is the time since that last happened.
typedef struct {
    const Model *model;
    int32_t seat;
    Listener listener;
    Seconds since_hit, since_kill, since_empty, since_snapshot, since_joining, since_phase;
    Seconds since_new_device;  // since the player first used the current kind of device
    Seconds since_match_point; // since a side last reached it
    MatchPoint match_point;
    float shake;   // the screen shake's amplitude, in world units
    Rumble rumble; // the strongest since it was last taken
    DamageIndicator indicators[MAX_DAMAGE_INDICATORS]; // a ring buffer
    int32_t next_indicator;
    int64_t snapshots;
} HitFeedback;

// It must not move until `parent` is detached.
void hit_feedback_init(HitFeedback *feedback, const Model *model, int32_t seat, EventBus *bus,
                       const Listener *parent);

// Once a frame, while in a match.
void hit_feedback_update(HitFeedback *feedback, Seconds passed);

// The camera's offset from screen shake at that time.
Vec2 hit_feedback_shake(const HitFeedback *feedback, Seconds time);

// After a seek in a demo, so that a clip does not begin under the mode's name.
void hit_feedback_skip_banners(HitFeedback *feedback);
