#include "client/view/hud/hud_fade.h"

#define LEAST_OPACITY 0.3F
#define FADE_OUT_RATE 18.0F // per second
#define FADE_IN_RATE 5.0F

// In world units around a position, with a margin so that an item fades before it covers anything.
static const Rect TEE_BOX = {-30, -36, 60, 60};
static const Rect FLAG_BOX = {-36, -70, 72, 90};

void hud_fade_advance(HudFade *fade, Seconds time) {
    fade->passed = fabs(time - fade->time);
    fade->time = time;
}

float hud_fade_opacity(const HudFade *fade, HudItem item) {
    return fade->faded[item] < 0.01F ? 1 : lerp(1, LEAST_OPACITY, fade->faded[item]);
}

static bool box_overlaps(Rect box, Vec2d position, Rect world) {
    box.x += (float)position.x;
    box.y += (float)position.y;
    return !rect_is_empty(rect_overlap(box, world));
}

// An invisible tee does not count, since the fading would give it away.
static bool covers_in_view(const HudContext *hud, const Camera *camera, Rect pixels) {
    const Rect seen = rect_overlap(pixels, camera->viewport);
    if (rect_is_empty(seen)) {
        return false;
    }
    const Vec2 corner = camera_pixel_to_world(camera, (Vec2){seen.x, seen.y});
    const float scaling = camera_scaling_factor(camera);
    const Rect world = {corner.x, corner.y, seen.width / scaling, seen.height / scaling};
    const Model *model = hud->seat_context->model;
    bool covers = false;
    for (int32_t i = 0; i < model->tees.count && !covers; i++) {
        const VisibleTee *tee = &model->tees.items[i];
        const TeeView *view = tee_views_find_tee(hud->tee_views, tee);
        covers = box_overlaps(TEE_BOX, tee->position, world) && view != NULL && view->alive &&
                 tee_visibility(hud->entity_art, &view->skin, &view->animator) > 0;
    }
    for (int32_t i = 0; i < model->flags.count && !covers; i++) {
        const VisibleFlag *flag = &model->flags.items[i];
        covers = flag->stage == hud->seat_context->stage_id &&
                 box_overlaps(FLAG_BOX, flag->position, world);
    }
    return covers;
}

static bool covers_tee_or_flag(const HudContext *hud, Rect pixels) {
    bool covers = false;
    for (int32_t i = 0; i < hud->covered_view_count && !covers; i++) {
        covers = covers_in_view(hud, &hud->covered_views[i], pixels);
    }
    return covers;
}

void hud_fade_update(const HudContext *hud, HudItem item, Rect place, int32_t first_command) {
    const DrawList *list = hud->painter->list;
    bool has_panel = false;
    bool covers = false;
    for (int32_t i = first_command; i < list->commands.count && !covers; i++) {
        const DrawCommand *command = &list->commands.items[i];
        has_panel |= command->kind == DRAW_RECT;
        covers = command->kind == DRAW_RECT && covers_tee_or_flag(hud, command->rect.area);
    }
    if (!has_panel && list->commands.count > first_command) {
        covers = covers_tee_or_flag(hud, painter_to_pixels(hud->painter, place));
    }
    float *faded = &hud->fade->faded[item];
    *faded = ease_toward(*faded, covers ? 1 : 0, covers ? FADE_OUT_RATE : FADE_IN_RATE,
                         (float)hud->fade->passed);
}
