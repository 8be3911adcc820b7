// The noises of the tees themselves: their feet and their voices.
#pragma once

#include "figures/animator.h"
#include "sim/event.h"
#include "sounds/hearing.h"

typedef struct {
    bool alive; // in the last frame, and in view
    uint8_t life;
    TeeAnimator animator; // the picture's own gait, so that steps keep pace with it
    int32_t damage;       // taken in this frame
    Seconds next_step, next_skid, next_cry;
} Body;

// A zeroed one is ready.
typedef struct {
    Body items[MAX_PLAYERS];
} Bodies;

// Takes hits, deaths and spawns, and ignores any other event.
void bodies_hear(Bodies *bodies, const Model *model, const Event *event, Noises *noises);

// Once a frame, after its events. `dt` is the seconds since the last.
void bodies_update(Bodies *bodies, const Model *model, Seconds now, float dt, Noises *noises);
