// How much of the world a player may see. Snapshots and bots are both held to this.
#pragma once

#include "shared/sim/state.h"
#include "shared/sim/tuning.h"

enum { VIEW_RANGE_WIDTH = 1920, VIEW_RANGE_HEIGHT = 1080 }; // in units, at a FOV of 1

// Whether the player is out of the fight, and so may look anywhere on the stage.
bool view_range_is_free(const State *state, PlayerId id);

Ratio view_range_fov(const State *state, const Rules *rules, PlayerId id);

// The most that any window shows around `centre`.
Box view_range_box(Vec centre, Ratio fov);

// What the player's client is told about. `camera` counts only if their sight is free.
Box view_range_with_margin(const State *state, const Rules *rules, PlayerId id, Vec camera);
