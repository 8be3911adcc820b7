// A player's counters. They follow from states and events, and never act on the game.
#pragma once

#include "sim/world.h"

typedef enum {
    SPENT_GROUNDED,
    SPENT_AIRBORNE,
    SPENT_HOOKING,
    SPENT_DEAD,
    SPENT_PAUSED,
    SPENT_SPECTATING,
    SPENT_COUNT
} Spent;

typedef struct {
    int64_t kills, deaths, best_streak, captures, jumps, hooks, emotes;
    int64_t shots[WEAPON_COUNT];
    int64_t hits[WEAPON_COUNT]; // shots that reached at least one enemy
    int64_t left, right;        // distance, as Fixed
    int64_t steps[SPENT_COUNT];
    int64_t idle_steps;             // while marked as away
    int32_t last_hit[WEAPON_COUNT]; // 1 + the shot that was last counted
} Tally;

// Counts the step that the world has just taken. `tallies` is by PlayerId.
void tally_step(Tally *tallies, const World *world);

// `state` is the one in which the event has just happened.
void tally_event(Tally *tallies, const State *state, const Event *event);
