// A ghost that shows a lesson of the tutorial, with the keys that it holds, once the lesson offers
// that help.
#pragma once

#include "client/model/tutorial/demonstration.h"
#include "client/view/hud/hud_context.h"
#include "client/view/world/ghost_view.h"

// A zeroed one is ready. Release it when the map changes.
typedef struct {
    Demonstration *demonstration; // NULL unless one is showing
    GhostView ghost;
    Vec2 blast;
    float blast_left; // seconds
} DemonstrationView;

void demonstration_view_update(DemonstrationView *view, const SeatContext *seat_context,
                               const EntityArt *entity_art, float passed);
void demonstration_view_release(DemonstrationView *view);

// The first draws over the world, and the second is a part of the HUD.
void demonstration_view_draw(const DemonstrationView *view, const RenderAssets *art,
                             const Camera *camera);
void demonstration_view_draw_keys(const DemonstrationView *view, const HudContext *hud);
