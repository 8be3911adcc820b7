#include "client/view/world/spawn_marker.h"

#include "client/platform/graphics/shapes.h"
#include "client/ui/ui_painter.h"
#include "client/view/entities/icons.h"

#define SHOWN_SECONDS 2.5F
#define FADE_SECONDS 0.6F
#define RING_SECONDS 0.6F // that the ring takes to close in on the tee
#define TIP_HEIGHT 56.0F  // units above the tee's centre

float spawn_marker_opacity(const SeatContext *seat_context, const TeeViews *tee_views) {
    const TeeView *own = tee_views_find(tee_views, seat_context->self);
    const bool is_alone = seat_context->model->now->player_ids.count == 1;
    if (own == NULL || !own->alive || is_alone || seat_context->model->recorded ||
        seat_context_is_spectating(seat_context)) {
        return 0;
    }
    return saturate((SHOWN_SECONDS - own->spawn_marker_age) / FADE_SECONDS);
}

// Where several share the screen, each looks for their own name.
static const char *label_of(const SeatContext *seat_context) {
    int32_t players = 0;
    for (int32_t seat = 0; seat < MAX_SEATS; seat++) {
        players += seat_context->model->seats[seat].player != NOBODY;
    }
    return players > 1 ? model_name(seat_context->model, seat_context->self) : "You";
}

static TextStyle label_style(const Camera *camera, float opacity) {
    const float size = fmaxf(30 * camera_window_scaling(camera), 15);
    return (TextStyle){size, colour_fade(COLOUR_WHITE, opacity), ALIGN_CENTRE, .outline = true,
                       .max_width = 11 * size};
}

Rect spawn_marker_area(const RenderAssets *art, const Camera *camera,
                       const SeatContext *seat_context, const TeeViews *tee_views) {
    if (spawn_marker_opacity(seat_context, tee_views) == 0) {
        return (Rect){0};
    }
    const Vec2 position = tee_views_find(tee_views, seat_context->self)->animator.motion.position;
    const Vec2 tip = camera_world_to_pixel(camera, vec2_add(position, (Vec2){0, -TIP_HEIGHT}));
    const TextStyle style = label_style(camera, 1);
    const float width = font_measure(art->font, label_of(seat_context), style);
    return (Rect){tip.x - width / 2, tip.y - 2.5F * style.size, width, 2.5F * style.size};
}

static void draw_ring(Canvas *canvas, Vec2 centre, float scale, float progress, Colour colour) {
    const float radius = lerp(40, 150, (1 - progress) * (1 - progress)) * scale;
    const float opacity = saturate(4 - 4 * progress);
    shape_arc(canvas, centre, radius, 9 * scale, 0, FULL_TURN,
              colour_fade(COLOUR_OUTLINE, opacity));
    shape_arc(canvas, centre, radius, 5 * scale, 0, FULL_TURN, colour_fade(colour, opacity));
}

void spawn_marker_draw(const RenderAssets *art, const Camera *camera,
                       const SeatContext *seat_context, const TeeViews *tee_views) {
    const float opacity = spawn_marker_opacity(seat_context, tee_views);
    if (opacity == 0) {
        return;
    }
    const TeeView *own = tee_views_find(tee_views, seat_context->self);
    const Team team = own->skin.team;
    const Colour colour = team == TEAM_NONE ? COLOUR_GOLD : team_colour(art->entity_art, team);
    const float scale = camera_scaling_factor(camera);
    const Vec2 centre = camera_world_to_pixel(camera, own->animator.motion.position);
    const float age = own->spawn_marker_age;
    if (age > 0 && age < RING_SECONDS) {
        draw_ring(art->canvas, (Vec2){centre.x, centre.y - 6 * scale}, scale, age / RING_SECONDS,
                  colour);
    }
    const TextStyle style = label_style(camera, opacity);
    const float size = style.size;
    const float bob = 0.25F * size * fabsf(sinf(age * FULL_TURN));
    const Vec2 arrow = {centre.x, centre.y - TIP_HEIGHT * scale - 0.5F * size - bob};
    icon_draw(art->entity_art, ICON_ARROW, arrow, 1.5F * size, FULL_TURN / 4,
              colour_fade(colour, opacity));
    font_draw(art->font, label_of(seat_context), (Vec2){arrow.x, arrow.y - 1.25F * size}, style);
}
