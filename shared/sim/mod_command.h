// The changes that a mod may make to the main stage, between steps.
#pragma once

#include "shared/sim/world.h"

typedef enum {
    // For a player. They do nothing to a spectator, or to someone on another stage.
    MOD_COMMAND_SCORE,     // value
    MOD_COMMAND_TEAM,      // value: TEAM_RED or TEAM_BLUE, in a mode with teams
    MOD_COMMAND_ELIMINATE, // value: 1 or 0
    MOD_COMMAND_AURA,      // value: an Aura but no honour; AURA_NONE leaves only honours
    MOD_COMMAND_RESPAWN,
    // For a living tee.
    MOD_COMMAND_GIVE_WEAPON,   // value: a Weapon; amount: ammo, or AMMO_UNLIMITED
    MOD_COMMAND_TAKE_WEAPON,   // value: a Weapon; WEAPON_NONE for all
    MOD_COMMAND_SELECT_WEAPON, // value: a Weapon
    MOD_COMMAND_HEALTH,        // value: from 1
    MOD_COMMAND_ARMOR,         // value: from 0
    MOD_COMMAND_TELEPORT,      // at: a point on the map
    MOD_COMMAND_KILL,
    // For the stage.
    MOD_COMMAND_TEAM_SCORE,   // value: a side; amount: its score
    MOD_COMMAND_END_ROUND,    // player: the winner or NOBODY; value: the winning Team
    MOD_COMMAND_END_MATCH,    // likewise
    MOD_COMMAND_SPAWN_PICKUP, // value: a slot; pickup
    MOD_COMMAND_CLEAR_PICKUP, // value: a slot
    MOD_COMMAND_HIDE_PICKUP,  // value: one of the map's
    MOD_COMMAND_UNDO,         // restores tees and pickups, once the mod has stopped
} ModCommandKind;

// Its values must be within the limits above, and those of fields.c.
typedef struct {
    ModCommandKind kind;
    PlayerId player;
    int32_t value, amount;
    union {
        Vec at;
        SpawnedPickup pickup;
    };
} ModCommand;

void world_apply_mod_command(World *world, const ModCommand *command, Events *events);
