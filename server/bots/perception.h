// What a bot knows of other tees, shots and pickups, limited to its view. Flags and teams are known
// to everyone.
#pragma once

#include "server/bots/bot_context.h"
#include "server/bots/move_target.h"

// What is visible of a tee. Speeds are in units a step.
typedef struct {
    bool seen;
    bool falling; // neither standing nor hanging
    Vec2d place, velocity;
} Sighting;

// A zeroed one is ready.
typedef struct {
    bool has_enemy;
    PlayerId enemy;
    Sighting sightings[SLOWEST_REACTION + 1]; // of the enemy, by step
    Sighting perceived;                       // the sighting from one reaction time ago
    bool has_line_of_sight;                   // to `perceived`
    Vec2d last_seen;                          // the enemy's position
    int64_t last_seen_expires;                // when it goes cold
    Obstacles obstacles;
    int64_t missing_until[MAP_MAX_PICKUPS]; // an estimate, for each pickup that was seen to be gone
} Perception;

// Call in every step while the tee lives.
void perception_update(Perception *perception, const BotContext *bot);

// Also forgets where the enemy was last seen.
void perception_forget_enemy(Perception *perception);

// Whether the bot sees the pickup lying there, or has no reason to think it gone.
bool perception_expects_pickup(Perception *perception, const BotContext *bot, int32_t index);
