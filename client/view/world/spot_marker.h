// Marks where a seat has saved a spot for practice, and says so as it is saved.
#pragma once

#include "client/platform/graphics/camera.h"
#include "client/view/world/render_assets.h"
#include "client/view/world/seat_context.h"

// A zeroed one has no spots.
typedef struct {
    struct {
        bool is_saved;
        Vec2 position;
        Seconds label_left;
    } seats[MAX_SEATS];
} SpotMarker;

// For an EVENT_SPOT_SAVED, whichever seat it is about.
void spot_marker_add(SpotMarker *marker, const Model *model, const Event *event);
void spot_marker_update(SpotMarker *marker, Seconds passed);

void spot_marker_draw(const SpotMarker *marker, const SeatContext *seat_context,
                      const RenderAssets *art, const Camera *camera);
