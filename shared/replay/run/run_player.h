// Replays a run from its input log with the game's own step, and verifies or trims it that way.
#pragma once

#include "shared/replay/run/run.h"

// Large, and mostly untouched.
typedef struct {
    const Run *run;
    int32_t steps; // taken so far
    World world;
    Events events; // of the last step
    PositionHistory history;
    Input inputs[MAX_PLAYERS];
    int32_t next_change;
} RunPlayer;

// Whether the run is known to replay on that map as it was recorded, without trying.
bool run_is_current(const Run *run, const Map *map);

// Whether this build's rules on that map give what the run recorded. If not, use its track. A run
// from other physics is replayed to find out.
bool run_replays_exactly(const Run *run, const Map *map);

// Both must outlive it. Release it with free().
RunPlayer *run_player_create(const Run *run, const Map *map);

// Goes back to the start. The run's input log may have been changed since.
void run_player_rewind(RunPlayer *replay);

// Past the end of the input log, everyone keeps their last input.
void run_player_step(RunPlayer *replay);

// Recomputes the run's outcome, within that many steps.
void run_recompute(Run *run, const Map *map, int32_t most_steps);

// Fails, saying why, unless the keystrokes lead to the finish with just the splits that it claims.
// It takes the start on trust, so it is for a run that this program has recorded.
bool run_verify_keystrokes(const Run *run, const Map *map, Error *error);

// The same for a run from anywhere: the rules must also be able to give its start.
bool run_verify(const Run *run, const Map *map, Error *error);

// Takes the run, and returns it without the players who did not affect it, as far as a few replays
// can tell. If it does not replay even with all of them, it falls back to its track.
Run *run_trim(Run *run, const Map *map);
