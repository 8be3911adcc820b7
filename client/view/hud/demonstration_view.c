#include "client/view/hud/demonstration_view.h"

#include "client/platform/graphics/shapes.h"
#include "shared/sim/lesson.h"

#define OPACITY 0.7F
#define BLAST_SECONDS 0.4F
#define BLAST_RADIUS 70.0F // world units
#define LABEL_HEIGHT 48.0F // likewise
#define KEY_PITCH 22.0F

void demonstration_view_release(DemonstrationView *view) {
    free(view->demonstration);
    *view = (DemonstrationView){0};
}

void demonstration_view_update(DemonstrationView *view, const SeatContext *seat_context,
                               const EntityArt *entity_art, float passed) {
    const Model *model = seat_context->model;
    const LessonState *lesson = &seat_context->stage->lesson;
    const bool is_wanted = seat_context->mode->tutorial &&
                           lesson_help(lesson) >= HELP_DEMONSTRATION &&
                           !lesson_has_target(lesson->id);
    if (view->demonstration != NULL && (!is_wanted || view->demonstration->lesson != lesson->id)) {
        demonstration_view_release(view);
    }
    if (!is_wanted) {
        return;
    }
    if (view->demonstration == NULL) {
        view->demonstration = NEW(Demonstration);
        demonstration_start(view->demonstration, model->map, &model->tunings->common, lesson->id);
        view->ghost = ghost_view_make(entity_art, &model->profiles[seat_context->self], 1);
    }
    Demonstration *demonstration = view->demonstration;
    demonstration_update(demonstration, (Seconds)passed);
    const GhostTee tee = ghost_tee_in(&demonstration->world, DEMONSTRATOR, demonstration->share);
    ghost_view_update(&view->ghost, &tee, passed);
    view->blast_left = fmaxf(view->blast_left - passed, 0);
    for (int32_t i = 0; i < demonstration->events.count; i++) {
        if (demonstration->events.items[i].kind == EVENT_EXPLOSION) {
            view->blast = vec2_of_fixed(demonstration->events.items[i].at);
            view->blast_left = BLAST_SECONDS;
        }
    }
}

// NULL unless it is showing, and alive.
static const Tee *shown_tee(const DemonstrationView *view) {
    const Tee *tee = view->demonstration != NULL
                         ? &world_state(&view->demonstration->world)->tees[DEMONSTRATOR]
                         : NULL;
    return tee != NULL && tee->state == TEE_ALIVE ? tee : NULL;
}

void demonstration_view_draw(const DemonstrationView *view, const RenderAssets *art,
                             const Camera *camera) {
    if (shown_tee(view) == NULL) {
        return;
    }
    if (view->blast_left > 0) {
        const float left = view->blast_left / BLAST_SECONDS;
        shape_circle(art->canvas, camera_world_to_pixel(camera, view->blast),
                     BLAST_RADIUS * (1 - 0.6F * left) * camera_scaling_factor(camera),
                     colour_fade(COLOUR_GOLD, OPACITY * left));
    }
    ghost_view_draw(&view->ghost, art, camera, OPACITY);
}

void demonstration_view_draw_keys(const DemonstrationView *view, const HudContext *hud) {
    const Tee *tee = shown_tee(view);
    if (tee == NULL) {
        return;
    }
    const struct {
        Action action;
        bool is_held;
    } keys[] = {{tee->input.move < 0 ? ACTION_LEFT : ACTION_RIGHT, tee->input.move != 0},
                {ACTION_JUMP, tee->input.jump.held},
                {ACTION_HOOK, tee->input.hook.held},
                {ACTION_FIRE, tee->input.fire.held}};
    Vec2 at =
        hud_from_world(hud, vec2_add(vec2_of(view->ghost.tee.position), (Vec2){0, -LABEL_HEIGHT}));
    painter_text(hud->painter, "Like this", at,
                 (TextStyle){15, COLOUR_GOLD, ALIGN_CENTRE, .outline = true});
    at.x -= 30;
    for (int32_t i = 0; i < COUNT_OF(keys); i++) {
        const KeyName label = input_state_key_label(hud->frame->input, keys[i].action);
        if (keys[i].is_held && label.text[0] != '\0') {
            at.y -= KEY_PITCH;
            painter_key_cap(hud->painter, label.text, at, ALIGN_LEFT, 1);
        }
    }
}
