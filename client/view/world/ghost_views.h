// Animates, draws and labels the ghosts that race against one seat.
#pragma once

#include "client/model/race/ghost_set.h"
#include "client/view/world/ghost_shot_views.h"
#include "client/view/world/ghost_view.h"

typedef struct {
    RunId run;
    GhostView ghost_view;
    bool seen; // in this frame
    float opacity;
    char label[3 * NAME_SIZE]; // empty for none
    Colour colour;
} GhostViewSlot;

// A zeroed one is empty.
typedef struct {
    LIST(GhostViewSlot) slots;
    GhostShotViews shots;
    Seconds time; // of the lap
} GhostViews;

// Once a frame. `ghosts` may be NULL.
void ghost_views_update(GhostViews *ghost_views, const GhostSet *ghosts,
                        const EntityArt *entity_art, float dt);
void ghost_views_release(GhostViews *ghost_views);

void ghost_views_draw(const GhostViews *ghost_views, const RenderAssets *art, const Camera *camera);
