// A small plan of the map, with its flags and the tees that the model holds. A map that is too
// large to show whole scrolls with the camera.
#pragma once

#include "client/platform/graphics/render_target.h"
#include "client/view/world/render_assets.h"
#include "client/view/world/tee_views.h"

// Start from a zeroed one. Release it when the map changes, and before its canvas.
typedef struct {
    RenderTarget terrain;
    float scale; // pixels per world unit
    Vec2 corner; // the world's position at its top left, in whole pixels
} Minimap;

// Call each frame before anything is drawn on the screen. `size` is in pixels, and `focus` is the
// camera's centre.
void minimap_prepare(Minimap *minimap, Canvas *canvas, const Map *map, Vec2 size, Vec2 focus);

// With its top left at `corner`, at the size that it was prepared for.
void minimap_draw(const Minimap *minimap, const RenderAssets *art, Vec2 corner,
                  const SeatContext *seat_context, const TeeViews *tee_views);

void minimap_release(Minimap *minimap, Canvas *canvas);
