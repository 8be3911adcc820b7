// A run, shown at any moment of its lap: simulated again where that is exact, or else by its track.
#pragma once

#include "shared/replay/run/run_player.h"
#include "shared/units/units.h"

typedef struct {
    PlayerId id; // within the run
    Vec2d position, velocity, hook_tip;
    double aim; // radians
    Weapon weapon;
    HookState hook;
    bool grounded, air_jump_spent, frozen;
    uint8_t life, shots; // as in Tee
} GhostTee;

typedef LIST(GhostTee) GhostTees;

// One living tee of a replay, `share` of the way through its last step.
GhostTee ghost_tee_in(const World *world, PlayerId id, double share);

// The runner after that many steps. The run must have a track; the map may be NULL.
GhostTee ghost_tee_on_track(const Run *run, const Map *map, double steps);

typedef struct {
    Run *run;
    const Map *map;
    RunPlayer *replay; // NULL until it is first needed, and unless `exact`
    bool exact;        // until it is found not to be
    Run *trial;        // what comes of a run from other physics, while that is being found out
    GhostTees tees;    // the runner first; none outside the run
} Ghost;

// Takes the run. The map is borrowed.
Ghost ghost_of(Run *run, const Map *map);
void ghost_release(Ghost *ghost);

// Sets `tees` to how they were when the run's clock showed `time_ns`. The steps that it takes come
// off `*budget`, and the track stands in while that keeps it behind.
void ghost_seek(Ghost *ghost, int64_t time_ns, int32_t *budget);
