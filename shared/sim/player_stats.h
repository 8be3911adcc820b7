// A player's statistics. They follow from states and events, and never affect the game.
#pragma once

#include "shared/sim/world.h"

typedef enum {
    TIME_GROUNDED,
    TIME_AIRBORNE,
    TIME_HOOKING,
    TIME_DEAD,
    TIME_PAUSED,
    TIME_SPECTATING,
    TIME_CATEGORY_COUNT
} TimeCategory;

typedef struct {
    int64_t kills, deaths, best_streak, captures, jumps, hooks, emotes;
    int64_t shots[WEAPON_COUNT];
    int64_t hits[WEAPON_COUNT];            // shots that reached at least one enemy
    int64_t distance_left, distance_right; // as Fixed
    int64_t steps[TIME_CATEGORY_COUNT];
    int64_t idle_steps;             // while marked as away
    int32_t last_hit[WEAPON_COUNT]; // 1 + the shot that was last counted
} PlayerStats;

// Counts the step that the world has just taken. `player_stats` is indexed by PlayerId.
void player_stats_add_step(PlayerStats *player_stats, const World *world);

// `state` is the one in which the event has just happened.
void player_stats_add_event(PlayerStats *player_stats, const State *state, const Event *event);
