#include "client/mods/client_scene.h"

#include "client/view/entities/tee_renderer.h"

#include <string.h>

static const char *name_of(const void *context, PlayerId id) {
    const ClientScene *scene = context;
    return model_name(scene->model, id);
}

// An aura can make a tee invisible.
static bool is_drawn(const ClientScene *scene, const VisibleTee *tee) {
    const TeeView *view =
        scene->tee_views != NULL ? tee_views_find_tee(scene->tee_views, tee) : NULL;
    return view != NULL &&
           tee_visibility(scene->tee_views->entity_art, &view->skin, &view->animator) > 0;
}

static ModTee tee_of(const void *context, PlayerId id) {
    const ClientScene *scene = context;
    const VisibleTee *tee = scene->tees[id];
    if (tee == NULL) {
        return (ModTee){0};
    }
    *scene->shown = tee->core;
    // A server's demo has everyone's.
    if (model_seat_of(scene->model, id) == NO_SEAT) {
        scene->shown->health = scene->shown->armor = 0;
    }
    return (ModTee){scene->shown, tee->position, tee->velocity, tee->aim};
}

void client_scene_init(ClientScene *scene, const Model *model) {
    *scene = (ClientScene){{.context = scene, .name_of = name_of, .tee_of = tee_of},
                           model,
                           .viewer = NOBODY,
                           .shown = NEW(Tee)};
}

void client_scene_release(ClientScene *scene) {
    free(scene->shown);
}

void client_scene_look_from(ClientScene *scene, int32_t seat, const TeeViews *tee_views) {
    const Model *model = scene->model;
    if (model == NULL) {
        return;
    }
    SeatContext seat_context = {.self = NOBODY};
    const bool is_in_match = seat_context_get(model, seat, &seat_context);
    scene->tee_views = tee_views;
    scene->seat = seat;
    scene->viewer = seat_context.self;
    scene->scene.map = model->map;
    scene->scene.state = is_in_match ? model->now : NULL;
    scene->scene.stage = seat_context.stage_id;
    scene->scene.tunings = is_in_match ? &model->tunings->common : NULL;
    memset(scene->tees, 0, sizeof scene->tees);
    for (int32_t i = 0; is_in_match && i < model->tees.count; i++) {
        const VisibleTee *tee = &model->tees.items[i];
        if (model_seat_of(model, tee->id) != NO_SEAT || is_drawn(scene, tee)) {
            scene->tees[tee->id] = tee;
        }
    }
}
