// Each player's split times, for a demo's split overlay. They follow from states and events.
#pragma once

#include "shared/net/protocol/lap_types.h"
#include "shared/sim/event.h"

typedef struct {
    int32_t count;
    Split items[MAX_SPLITS]; // in the order of passing, each waypoint once; without keys
} SplitList;

typedef struct {
    PlayerId player;
    SplitList splits; // of the running lap, or of the last until the next starts
    SplitList best;   // of the best lap before that one; empty if none is known
    bool is_practice; // of `splits`, even once the player has left practice
} DemoLap;

// A lap's clock as it was last seen running.
typedef struct {
    Lap lap;
    uint32_t step;
    bool is_running; // it still was when its tee was last seen
} LapClock;

// A zeroed one is ready. It is large, so keep it on the heap.
typedef struct {
    DemoLap of[MAX_PLAYERS];
    uint32_t revisions[MAX_PLAYERS]; // each rises when the player's lap changes
    LapClock clocks[MAX_PLAYERS];
} DemoLaps;

// NULL if that waypoint is not in the list.
const Split *split_list_find(const SplitList *list, int32_t waypoint);

// The time at the finish; 0 if the list has none.
int64_t split_list_finish_ns(const SplitList *list);

// Call it for each frame, with the events that led to it. The time of an event without `lap_ns` is
// taken from the lap's clock, to within a step.
void demo_laps_update(DemoLaps *laps, const State *state, const Event *events, int32_t count);

void demo_laps_set(DemoLaps *laps, const DemoLap *lap);

// Takes the times of `known`, the same lap as a client has timed it: those of its splits that are
// within two steps of the estimates, and its best lap.
void demo_laps_refine(DemoLaps *laps, const DemoLap *known);
