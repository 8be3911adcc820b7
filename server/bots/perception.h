// All that a bot knows of other tees, shots and pickups comes through here, and so from inside its
// view. Flags, and who is on which team, are known to everyone.
#pragma once

#include "server/bots/local_planner.h"

// What a picture shows of a tee. Speeds are in units a step.
typedef struct {
    bool seen;
    bool falling; // neither standing nor hanging
    Vec2d place, velocity;
} Sighting;

// A zeroed one is ready.
typedef struct {
    bool has_enemy;
    PlayerId enemy;
    Sighting sightings[SLOWEST_REACTION + 1]; // of the foe, by step
    Sighting perceived;                       // the one that has sunk in by now
    bool has_line_of_sight;                   // no wall stood in front of that one
    Vec2d last_seen;                          // where a foe was last known to be
    int64_t last_seen_expires;                // when it goes cold
    Obstacles obstacles;
    int64_t missing_until[MAP_MAX_PICKUPS]; // a guess, for each pickup that was seen to be gone
} Perception;

// Call in every step while the tee lives.
void perception_update(Perception *perception, const BotContext *me);

// Drops the foe and its trail.
void perception_forget_enemy(Perception *perception);

// Whether the bot sees the pickup lying there, or has no reason to think it gone.
bool perception_expects_pickup(Perception *perception, const BotContext *me, int32_t index);
