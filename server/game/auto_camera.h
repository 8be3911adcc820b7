// Chooses, on each stage, the player whom an automatic camera should follow.
#pragma once

#include "shared/sim/event.h"

// A zeroed one is ready.
typedef struct {
    int32_t activity[MAX_PLAYERS]; // a score for recent hits and flags, which decays
    struct {
        bool chosen;
        PlayerId player;
        int32_t ticks;
    } targets[MAX_STAGES];
} AutoCamera;

void auto_camera_add_event(AutoCamera *auto_camera, const Event *event);
void auto_camera_tick(AutoCamera *auto_camera, const State *state, const Map *map);

// NOBODY if no tee is in play there.
PlayerId auto_camera_target(const AutoCamera *auto_camera, StageId stage);
