// Draws a race's machines, their beams and shots, and its pickups, which movers may carry. The
// match, demos and the route editor all use it.
#pragma once

#include "client/model/world/model.h"
#include "client/view/entities/entity_art.h"

// A tee that machines point at and may hold.
typedef struct {
    Vec2 position; // as drawn
    const Tee *core;
} MachineTarget;

// One race stage.
typedef struct {
    const Map *map;
    Moment moment;
    StageId stage;
    MachineTarget targets[MAX_PLAYERS];
    int32_t target_count;
} MachineScene;

// Those in view, up to a limit. What its switch has turned off is faded.
void machines_draw(const MachineScene *scene, const EntityArt *art, const Camera *camera);

// Likewise. They bob with `time`.
void race_pickups_draw(const MachineScene *scene, const EntityArt *art, const Camera *camera,
                       Seconds time);
