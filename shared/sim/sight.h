// How much of the world a player may see. Snapshots and bots are both held to this.
#pragma once

#include "sim/state.h"
#include "sim/tuning.h"

enum { SIGHT_WIDTH = 1920, SIGHT_HEIGHT = 1080 }; // in units, at a FOV of 1

// Whether the player is out of the fight, and so may look anywhere on the stage.
bool sight_is_free(const State *state, PlayerId id);

Ratio sight_fov(const State *state, const Rules *rules, PlayerId id);

// The most that any window shows around `centre`.
Box sight_box(Vec centre, Ratio fov);

// What the player's client is told about. `camera` counts only if their sight is free.
Box sight_with_margin(const State *state, const Rules *rules, PlayerId id, Vec camera);
