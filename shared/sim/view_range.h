// How much of the world a player may see. This limits both snapshots and bots.
#pragma once

#include "shared/sim/state.h"
#include "shared/sim/tuning.h"

enum { VIEW_RANGE_WIDTH = 1920, VIEW_RANGE_HEIGHT = 1080 }; // in units, at a FOV of 1

// Whether the player is not playing, and so may move the camera anywhere on the stage.
bool view_range_is_free(const State *state, PlayerId id);

// What a level of Player.zoom multiplies the FOV by.
Ratio view_range_zoom_factor(int32_t zoom);

Ratio view_range_fov(const State *state, const Rules *rules, PlayerId id);

// The most that any window shows around `centre`.
Box view_range_box(Vec centre, Ratio fov);

// The area that the player's snapshots cover. `camera` counts only if view_range_is_free.
Box view_range_with_margin(const State *state, const Rules *rules, PlayerId id, Vec camera);
