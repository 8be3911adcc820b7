// The tees, shots, pickups, doors and machines on the route editor's map, as they are at the
// playhead.
#pragma once

#include "client/model/route/route.h"
#include "client/view/world/ghost_view.h"

typedef struct {
    GhostView tees[MAX_PLAYERS];
    GhostView original; // the tee of the unedited run

    // As of the last update:
    const RunPlayer *replay; // NULL if the run has only its track
    float original_opacity;  // 0 if it is hidden
    int32_t step;
    Seconds now;
} EntityLayer;

void entity_layer_init(EntityLayer *layer, const EntityArt *entity_art, const Run *run);

// Seeks the route to `step`. It must not be changed or seek again until the layer has been drawn.
// The map may be NULL.
void entity_layer_update(EntityLayer *layer, Route *route, const Map *map, int32_t step,
                         Seconds now);

void entity_layer_draw(const EntityLayer *layer, const RenderAssets *art, const Camera *camera);
