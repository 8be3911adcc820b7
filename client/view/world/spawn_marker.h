// Points at the seat's own tee when it spawns, and then fades.
#pragma once

#include "client/view/world/render_assets.h"
#include "client/view/world/tee_views.h"

// From 0 to 1. It is 0 in a demo and for a spectator.
float spawn_marker_opacity(const SeatContext *seat_context, const TeeViews *tee_views);

// The pixels that its arrow and label take, for names to avoid. Empty while it is hidden.
Rect spawn_marker_area(const RenderAssets *art, const Camera *camera,
                       const SeatContext *seat_context, const TeeViews *tee_views);

void spawn_marker_draw(const RenderAssets *art, const Camera *camera,
                       const SeatContext *seat_context, const TeeViews *tee_views);
