// The match's own sounds, heard all over a stage: flags, the countdown, the start and the result.
#pragma once

#include "sim/event.h"
#include "sounds/hearing.h"

// A seat's match as it was in the last frame.
typedef struct {
    bool known;
    StageId stage;
    Phase phase;
    int32_t seconds_left;
} HeardMatch;

// A zeroed one is ready.
typedef struct {
    HeardMatch seats[MAX_SEATS];
} Fanfares;

// Takes flag events, and ignores any other.
void fanfares_hear(const Model *model, const Event *event, Noises *noises);

// Once a frame. Joining a match that is under way makes no sound.
void fanfares_update(Fanfares *fanfares, const Model *model, Noises *noises);
