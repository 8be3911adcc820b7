// Plays a run at any time of its lap. It simulates the run again where that gives the recorded
// result, and otherwise follows the recorded track.
#pragma once

#include "client/model/race/ghost_shots.h"
#include "shared/replay/run/run_player.h"
#include "shared/units/units.h"

typedef struct {
    PlayerId id; // within the run
    Vec2d position, velocity, hook_tip;
    double aim; // radians
    Weapon weapon;
    HookState hook;
    bool grounded, air_jump_spent, frozen, live_frozen, jetpack_fires;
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
    bool is_old;       // it was run on another version of the map
    bool exact;        // true until a check shows otherwise
    Run *trial;        // the result of simulating a run from other physics, during that check
    GhostTees tees;    // the runner first; none outside the run
    GhostShots shots;  // show only while `tees` has any. None while it follows its track
} Ghost;

// Takes ownership of the run. The map is borrowed.
Ghost ghost_of(Run *run, const Map *map);
void ghost_release(Ghost *ghost);

// Sets `tees` to their state `time_ns` after the start, whatever their clock shows. Simulated
// steps are subtracted from `*budget`. While the budget keeps the simulation behind, the track is
// used.
void ghost_seek(Ghost *ghost, int64_t time_ns, int32_t *budget);
