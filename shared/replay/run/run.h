// A run: one attempt at a race, as the stage's state at the start and everyone's input from then
// on.
#pragma once

#include "shared/net/protocol/message.h"
#include "shared/replay/run/input_log.h"

enum {
    MAX_RUN_STEPS = 6 * 3600 * STEPS_PER_SECOND,
    TRACK_STRIDE = 6, // steps from one point of a track to the next
};

// One stage, just before the step in which the runner left the start.
typedef struct {
    uint32_t step, seed;
    StageId stage_id;
    Stage stage;
    RecordedPlayers players; // by rising id
    LIST(Projectile) projectiles;
    LIST(TurretShot) turret_shots;
    Switch switches[MARK_NUMBERS];
    PositionHistory history;
} RunStart;

// A sample of the runner's position. A ghost can follow these without simulating.
typedef struct {
    int32_t x, y; // in whole units
    Angle aim;
    bool teleported; // it was teleported since the point before
} TrackPoint;

typedef struct {
    RunId id;
    int64_t date; // in seconds since 1970
    bool edited;  // and so never a record
    char map_name[MAP_NAME_SIZE];
    uint64_t map_hash;
    int32_t simulation_version; // the SIMULATION_VERSION that is known to replay it; 0 for none
    Tunings tunings;
    PlayerId runner;
    Profile profile;
    char teammates[TITLE_SIZE]; // the names of the rest of the team
    RunStart start;
    InputLog input_log;

    // The outcome: see run_add_step.
    int32_t steps, runners;
    int32_t start_ns; // how far into the first step the clock started
    int32_t split_count;
    Split splits[MAX_SPLITS];        // in the order passed
    int32_t split_added[MAX_SPLITS]; // Lap.added in the time of each
    LIST(TrackPoint) track;          // from the start, and lastly where it ended
} Run;

// Runs that can be compared share all of this.
typedef struct {
    uint64_t map_hash, tunings_hash;
    int32_t runners;
} LeaderboardKey;

Run *run_copy(const Run *run);
void run_destroy(Run *run); // takes NULL

// A copy that has only these players in it.
Run *run_copy_with_players(const Run *run, const IdSet *players);

static inline bool run_is_finished(const Run *run) {
    return run->split_count > 0 && run->splits[run->split_count - 1].waypoint == FINISH_LINE;
}

// Of a finished one.
static inline int64_t run_time_ns(const Run *run) {
    return run->splits[run->split_count - 1].time_ns;
}

// When a split was crossed, in steps and parts of a step. Its time alone does not say, since
// penalties and bonuses change the clock.
double run_split_moment(const Run *run, int32_t index);

LeaderboardKey run_leaderboard_key(const Run *run);

static inline bool leaderboard_keys_equal(LeaderboardKey a, LeaderboardKey b) {
    return a.map_hash == b.map_hash && a.tunings_hash == b.tunings_hash && a.runners == b.runners;
}

// NULL if that player was not there at the start.
const RecordedPlayer *run_find_player(const Run *run, PlayerId id);

// Copies one stage out of a state.
void run_start_from(RunStart *start, const State *state, StageId stage,
                    const PositionHistory *history);
void run_start_release(RunStart *start);

// Whether two runs have the same times and size of team; and the same track as well.
bool run_same_splits(const Run *a, const Run *b);
bool run_same_outcome(const Run *a, const Run *b);

// Clears the outcome, for recomputing it from the start.
void run_clear_outcome(Run *run);

// Adds the step that `world` has just taken, with its events, to the outcome. Returns whether the
// attempt goes on. A step that ends it short of the finish does not count.
bool run_add_step(Run *run, const World *world, const Event *events, int32_t event_count);
