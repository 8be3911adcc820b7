// The minimap, with flags and visible tees. A map that is too large to show whole scrolls with the
// camera.
#pragma once

#include "client/platform/graphics/render_target.h"
#include "client/ui/ui_painter.h"
#include "client/view/map/mark_display.h"
#include "client/view/world/tee_views.h"

// Start from a zeroed one. Release it when the map changes, and before its canvas.
typedef struct {
    RenderTarget terrain;
    float scale; // pixels per world unit
    Vec2 corner; // the scroll offset of its top left corner, in whole pixels
    MarkDisplay marks;
} Minimap;

// Redraws the cached terrain if needed. Call it each frame, before Rendering. `size` is in pixels,
// and `focus` is the camera's centre.
void minimap_update(Minimap *minimap, Canvas *canvas, const Map *map, MarkDisplay marks, Vec2 size,
                    Vec2 focus);

// With its top left at `corner`, in UI units. The command keeps the pointers until it is replayed.
void minimap_draw(const Minimap *minimap, const UiPainter *painter, const EntityArt *art,
                  Vec2 corner, const SeatContext *seat_context, const TeeViews *tee_views);

void minimap_release(Minimap *minimap, Canvas *canvas);
