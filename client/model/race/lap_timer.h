// One seat's lap for the split overlay. Times come from the prediction at once, and the server's
// replace them later.
#pragma once

#include "client/model/world/event_bus.h"
#include "client/storage/personal_bests.h"

typedef enum {
    TIMER_READY,
    TIMER_RUNNING,
    TIMER_FINISHED, // until the server has replayed it
    TIMER_VERIFIED,
    TIMER_REJECTED,
} LapTimerState;

// What the server has reported about one attempt.
typedef struct {
    RunId id;
    int32_t seat;
    LeaderboardKey board;
    uint32_t start_step;
    LapUpdate update; // the last
    int32_t split_count;
    Split splits[MAX_SPLITS];
    bool awaited; // its run has not arrived yet
} AttemptStatus;

typedef struct {
    LapTimerState state;
    LeaderboardKey board;
    PersonalBests bests; // before this lap
    int32_t waypoints;   // the map's, as in Lap.passed
    uint32_t start_step;
    int64_t time_ns;
    bool is_practice; // so the server says nothing of it, and it is never a best
    // Lap.passed, in practice and in a demo, where waypoints may be passed and have no split.
    int32_t passed;
    int32_t split_count, confirmed; // the first `confirmed` are from the server
    Split splits[MAX_SPLITS];
} LapTimer;

typedef struct {
    int32_t waypoint;
    bool passed, next;
    int64_t time_ns; // of this lap if passed, or else of the personal best; negative for none
    SplitComparison comparison; // for the next one, SPLIT_BEHIND once its best time has passed
    bool compared;              // `delta_ns` is to be shown
    int64_t delta_ns;           // negative when ahead
} SplitRow;

typedef struct {
    int32_t count;
    SplitRow items[MAX_SPLITS]; // the finish last
} SplitRows;

// For LapTimer.waypoints.
int32_t lap_timer_waypoints(const Map *map);

// Whether it is timing, or has timed, the lap that began in about that step.
bool lap_timer_is_timing(const LapTimer *timer, uint32_t start_step);

// Call each frame, with the predicted lap after `step`. Returns whether a lap began or was
// abandoned, in which case the caller should reload `bests`.
bool lap_timer_follow(LapTimer *timer, const Lap *lap, uint32_t step, int64_t time_ns);

// Call before lap_timer_follow. A real lap's result stays real while the tee is past the finish.
void lap_timer_set_practice(LapTimer *timer, const Lap *lap, bool is_practice);

// Both return whether the last split is new.
bool lap_timer_predict(LapTimer *timer, Split split);
bool lap_timer_confirm(LapTimer *timer, const AttemptStatus *attempt);

SplitComparison lap_timer_compare(const LapTimer *timer, int32_t split);
SplitRows lap_timer_rows(const LapTimer *timer);

// Whether the lap has finished, faster than any earlier attempt.
bool lap_timer_is_best(const LapTimer *timer);

// With this lap's segments so far; 0 before the first finish.
int64_t lap_timer_sum_of_best_ns(const LapTimer *timer);
