// Draws one stage's world, back to front: background, grid, mods, terrain, doors, machines, ghosts,
// stands, pickups, hooks, flags, tees, shots, particles, foreground, name plates, the spawn marker.
#pragma once

#include "client/storage/prefs.h"
#include "client/ui/draw_list.h"
#include "client/view/map/map_renderer.h"
#include "client/view/world/ghost_views.h"
#include "client/view/world/hook_line.h"
#include "client/view/world/render_assets.h"
#include "client/view/world/spot_marker.h"
#include "client/view/world/world_effects.h"

typedef struct {
    const RenderAssets *art;
    const SeatContext *seat_context;
    const Camera *camera;
    const MapRenderer *map_renderer; // updated for that camera
    const TeeViews *tee_views;
    const GhostViews *ghost_views;
    const HookLine *hook_line;
    const SpotMarker *spot_marker;
    const WorldEffects *effects;
    SignFilter sign_filter;
    const DrawList *under_terrain; // what mods have drawn there
    Colour backdrop_tint;
    AccessibilityPrefs access;
    Seconds time;
} WorldRenderer;

void world_renderer_draw(const WorldRenderer *renderer);
