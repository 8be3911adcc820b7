// One tee's animation state. It is a plain value, independent of the skin.
#pragma once

#include "client/view/entities/animation.h"
#include "shared/map/map.h"
#include "shared/sim/aura.h"

typedef enum {
    FACE_NORMAL,
    FACE_BLINK,
    FACE_PAIN,
    FACE_HAPPY,
    FACE_ANGRY,
    FACE_SURPRISED,
    FACE_COUNT
} Face;

// A tee as it is this frame.
typedef struct {
    Vec2 position; // its centre, 15 units above a floor that it stands on
    Vec2 velocity; // units per second
    float aim;     // radians
    Weapon weapon;
    bool grounded;
    bool hooking;        // its hook has caught something
    bool air_jump_spent; // it has none left
    bool live_frozen, jetpack_fires;
} TeeMotion;

typedef enum {
    TRIGGER_JUMPED,
    TRIGGER_AIR_JUMPED,
    TRIGGER_FIRED,
    TRIGGER_HURT,
    TRIGGER_SPAWNED,
    TRIGGER_COUNT
} AnimationTrigger;

// What happened in an update, for dust and sounds.
typedef struct {
    bool landed, stepped, skidding;
} GaitEvents;

typedef struct {
    TeeMotion motion;
    bool started;
    float clock;                        // seconds, wrapped to stay precise
    float walk_phase;                   // walk cycles, from 0 to 1
    float stances[STANCE_COUNT];        // weights, which add up to 1
    float since_trigger[TRIGGER_COUNT]; // seconds
    float since_switch;
    Weapon fired;
    float squash, since_squash; // the last squash (positive) or stretch, which decays
    float lean;                 // radians
    Vec2 eye_direction;         // the aim, smoothed
    Face face;
    float face_seconds_left; // seconds
    Auras auras;
    Aura brief_aura; // the last one played
    float since_brief;
    uint32_t brief_count;   // seeds each brief aura's particles
    Vec2 smoothed_velocity; // for aura particles to trail by
    float fade;             // from 0 to 1, on top of what its auras do
} TeeAnimator;

// Tees with different seeds breathe and blink out of step. Call it again when a tee respawns.
void tee_animator_init(TeeAnimator *animator, uint32_t seed);

// Call once a frame, with the seconds since the last.
GaitEvents tee_animator_update(TeeAnimator *animator, const TeeMotion *motion, float dt);

// TRIGGER_FIRED plays the weapon of the latest update.
void tee_animator_trigger(TeeAnimator *animator, AnimationTrigger trigger);

// Sets the lasting auras, and plays any brief one that goes with the change. A tee that has not
// yet been updated just has them.
void tee_animator_set_auras(TeeAnimator *animator, Auras auras);

// Plays a brief aura in place of the last, and ignores any other kind. Triggers play their own.
void tee_animator_play_aura(TeeAnimator *animator, Aura aura);

// Shows a face for a while, such as for an emote or after a kill.
void tee_animator_show_face(TeeAnimator *animator, Face face, float seconds);
