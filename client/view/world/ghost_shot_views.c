#include "client/view/world/ghost_shot_views.h"

#include "client/platform/graphics/shapes.h"
#include "client/view/entities/item_renderer.h"
#include "client/view/world/seat_context.h"

#define EXPLOSION_RADIUS 70.0F
#define EXPLOSION_SECONDS 0.35F

void ghost_shot_views_clear(GhostShotViews *views) {
    views->projectiles.count = views->events.count = 0;
}

void ghost_shot_views_add(GhostShotViews *views, const GhostShots *shots, float opacity) {
    for (int32_t i = 0; i < shots->flying.count; i++) {
        *LIST_ADD(views->projectiles) = (GhostProjectileView){shots->flying.items[i], opacity};
    }
    for (int32_t i = 0; i < shots->events.count; i++) {
        const GhostShotEvent *event = &shots->events.items[i];
        *LIST_ADD(views->events) =
            (GhostShotEventView){event->event, (float)ghost_shot_event_age(shots, event), opacity};
    }
}

void ghost_shot_views_release(GhostShotViews *views) {
    free(views->projectiles.items);
    free(views->events.items);
}

// A real one is dozens of particles, which would add up to an opaque cloud and cost as much.
static void draw_explosion(Canvas *canvas, const Camera *camera, Vec2 at, float progress) {
    if (progress >= 1 ||
        !rect_contains(rect_grow(camera_visible_world(camera), EXPLOSION_RADIUS), at)) {
        return;
    }
    const float left = 1 - progress;
    const float radius =
        EXPLOSION_RADIUS * (1 - 0.6F * left * left * left) * camera_scaling_factor(camera);
    const Vec2 centre = camera_world_to_pixel(camera, at);
    shape_circle(canvas, centre, radius, colour_fade(colour_rgb(0xFF8A2B), left));
    shape_circle(canvas, centre, 0.7F * radius * left, colour_rgb(0xFFF3B0));
}

void ghost_shot_views_draw(const GhostShotViews *views, const RenderAssets *art,
                           const Camera *camera, Seconds time) {
    for (int32_t i = 0; i < views->projectiles.count; i++) {
        const VisibleShot *shot = &views->projectiles.items[i].shot;
        canvas_set_tint(art->canvas,
                        colour_fade(COLOUR_WHITE, views->projectiles.items[i].opacity));
        projectile_draw(art->entity_art, camera, shot->weapon, vec2_of(shot->position),
                        vec2_of(shot->velocity), time);
    }
    for (int32_t i = 0; i < views->events.count; i++) {
        const GhostShotEventView *view = &views->events.items[i];
        const Vec2 at = vec2_of_fixed(view->event.at);
        // Both are layers on top of each other, which would add up to more than the ghost's
        // opacity.
        canvas_set_tint(art->canvas, colour_fade(COLOUR_WHITE, view->opacity / 2));
        if (view->event.kind == EVENT_BEAM) {
            beam_draw(art->entity_art, camera, view->event.weapon, vec2_of_fixed(view->event.from),
                      at, view->age / BEAM_SECONDS);
        } else {
            draw_explosion(art->canvas, camera, at, view->age / EXPLOSION_SECONDS);
        }
    }
    canvas_set_tint(art->canvas, COLOUR_WHITE);
}
