#include "client/view/world/spot_marker.h"

#include "client/platform/graphics/shapes.h"
#include "client/ui/ui_painter.h"

#define LABEL_SECONDS 1.5
#define RADIUS 24.0F

enum { DASH_COUNT = 8 };

void spot_marker_add(SpotMarker *marker, const Model *model, const Event *event) {
    const int32_t seat = model_seat_of(model, event->tee);
    if (seat != NO_SEAT) {
        marker->seats[seat].is_saved = true;
        marker->seats[seat].position = vec2_of_fixed(event->at);
        marker->seats[seat].label_left = LABEL_SECONDS;
    }
}

void spot_marker_update(SpotMarker *marker, Seconds passed) {
    for (int32_t seat = 0; seat < MAX_SEATS; seat++) {
        marker->seats[seat].label_left = fmax(marker->seats[seat].label_left - passed, 0);
    }
}

void spot_marker_draw(const SpotMarker *marker, const SeatContext *seat_context,
                      const RenderAssets *art, const Camera *camera) {
    const int32_t seat = model_seat_of(seat_context->model, seat_context->self);
    if (!marker->seats[seat].is_saved || !seat_context_can_practise(seat_context)) {
        return;
    }
    const float scale = camera_scaling_factor(camera);
    const Vec2 at = camera_world_to_pixel(camera, marker->seats[seat].position);
    for (int32_t i = 0; i < DASH_COUNT; i++) {
        const float from = FULL_TURN * (float)i / DASH_COUNT;
        const float to = from + 0.6F * FULL_TURN / DASH_COUNT;
        shape_arc(art->canvas, at, RADIUS * scale, 6 * scale, from - 0.05F, to + 0.05F,
                  COLOUR_OUTLINE);
        shape_arc(art->canvas, at, RADIUS * scale, 3 * scale, from, to, COLOUR_GOLD);
    }
    const float opacity = opacity_at(0, marker->seats[seat].label_left);
    if (opacity > 0) {
        const float size = fmaxf(24 * camera_window_scaling(camera), 13);
        font_draw(
            art->font, "Spot saved", (Vec2){at.x, at.y - 2 * RADIUS * scale - size},
            (TextStyle){size, colour_fade(COLOUR_GOLD, opacity), ALIGN_CENTRE, .outline = true});
    }
}
