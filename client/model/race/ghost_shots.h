// What a ghost's weapons show: projectiles in flight, and recent beams and explosions. None of it
// goes on the event bus, so it makes no sound.
#pragma once

#include "client/model/world/model.h"
#include "shared/replay/run/run_player.h"

enum { GHOST_SHOT_EVENT_STEPS = STEPS_PER_SECOND / 2 }; // longer than any of them shows

typedef struct {
    Event event;  // an EVENT_BEAM or an EVENT_EXPLOSION
    int32_t step; // how many of the run had been taken before it
} GhostShotEvent;

// A zeroed one is empty.
typedef struct {
    VisibleShots flying;
    LIST(GhostShotEvent) events; // oldest first
    double steps;                // into the run, as last shown
} GhostShots;

void ghost_shots_clear(GhostShots *shots);
void ghost_shots_release(GhostShots *shots);

// After each step of the replay.
void ghost_shots_add_step(GhostShots *shots, const RunPlayer *replay);

// For a time within the replay's last step.
void ghost_shots_show(GhostShots *shots, const RunPlayer *replay, double share);

static inline Seconds ghost_shot_event_age(const GhostShots *shots, const GhostShotEvent *event) {
    return (shots->steps - event->step) * STEP_SECONDS;
}
