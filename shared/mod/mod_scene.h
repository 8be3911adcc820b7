// What a mod may read of the match: the imports about players, the match and the map, which are the
// same for both parts.
#pragma once

#include "shared/mod/mod_call.h"
#include "shared/sim/state.h"
#include "shared/sim/tuning.h"
#include "shared/units/units.h"

// A tee as this side knows it.
typedef struct {
    const Tee *core; // NULL for none
    Vec2d position, velocity;
    double aim;
} ModTee;

// The program that runs the mod keeps it up to date. Everything is borrowed.
typedef struct {
    const Map *map;         // NULL if there is none
    const State *state;     // NULL outside a match
    StageId stage;          // only its players are there for the mod
    const Tunings *tunings; // NULL for the default ones
    const void *context;
    // Both are called only for a player who is there.
    const char *(*name_of)(const void *context, PlayerId id);
    ModTee (*tee_of)(const void *context, PlayerId id);
} ModScene;

// NULL unless that id from a mod is a player or spectator of the scene.
const Player *mod_scene_player(const ModScene *scene, int32_t id);

// Handles MOD_GROUP_PLAYERS, MOD_GROUP_MATCH and MOD_GROUP_MAP.
void mod_scene_read(const ModScene *scene, ModCall *call);

// The tuning that a text argument names. If there is none, it traps and returns TUNING_COUNT.
TuningId mod_call_tuning(const ModCall *call, int32_t argument);
