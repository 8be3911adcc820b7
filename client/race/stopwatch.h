// One seat's lap, as the split overlay shows it: at once from the prediction, and then as the
// server has it.
#pragma once

#include "race/bests.h"
#include "session/bus.h"

typedef enum {
    WATCH_READY,
    WATCH_RUNNING,
    WATCH_FINISHED, // until the server has replayed it
    WATCH_VERIFIED,
    WATCH_REJECTED,
} WatchState;

// All that the server has said of one attempt.
typedef struct {
    RunId id;
    int32_t seat;
    Board board;
    uint32_t start_step;
    LapNews news; // the last
    int32_t split_count;
    Split splits[MAX_SPLITS];
    bool awaited; // its run is yet to come
} Account;

typedef struct {
    WatchState state;
    Board board;
    Bests bests;       // before this lap
    int32_t waypoints; // the map's, as in Lap.passed
    uint32_t start_step;
    int64_t time_ns;
    int32_t split_count, confirmed; // the first so many are the server's
    Split splits[MAX_SPLITS];
} Stopwatch;

typedef struct {
    int32_t waypoint;
    bool passed, next;
    int64_t time_ns;  // of this lap if passed, or else of the personal best; negative for none
    Pace pace;        // of the next one, PACE_BEHIND once its time has gone by
    bool compared;    // `delta_ns` is to be shown
    int64_t delta_ns; // negative when ahead
} SplitRow;

typedef struct {
    int32_t count;
    SplitRow items[MAX_SPLITS]; // the finish last
} SplitRows;

// Whether it is timing, or has timed, the lap that began in about that step.
bool stopwatch_times(const Stopwatch *watch, uint32_t start_step);

// Each frame, with the predicted lap after `step`. Returns whether it now times another lap, or
// none, and so wants the bests anew.
bool stopwatch_follow(Stopwatch *watch, const Lap *lap, uint32_t step, int64_t time_ns);

// Both return whether the last split is news.
bool stopwatch_foresee(Stopwatch *watch, Split split);
bool stopwatch_confirm(Stopwatch *watch, const Account *account);

Pace stopwatch_pace(const Stopwatch *watch, int32_t split);
SplitRows stopwatch_rows(const Stopwatch *watch);

// Whether it has finished, and sooner than any attempt before.
bool stopwatch_is_best(const Stopwatch *watch);

// With this lap's segments so far; 0 before the first finish.
int64_t stopwatch_sum_of_best_ns(const Stopwatch *watch);
