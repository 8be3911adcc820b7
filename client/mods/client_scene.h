// What a client part may read of the match: no more than the player can see.
#pragma once

#include "client/mods/mod_view.h"
#include "shared/mod/mod_scene.h"

typedef struct {
    ModScene scene;
    const Model *model; // NULL behind the menu
    const TeeViews *tee_views;
    PlayerId viewer;
    int32_t seat;
    const VisibleTee *tees[MAX_PLAYERS];
    Tee *shown; // the copy that the scene last gave out
} ClientScene;

// It must not move. `model` may be NULL.
void client_scene_init(ClientScene *scene, const Model *model);
void client_scene_release(ClientScene *scene);

// Call before running a mod, whenever the model may have changed. `tee_views` may be NULL, and then
// only local tees are visible.
void client_scene_look_from(ClientScene *scene, int32_t seat, const TeeViews *tee_views);
