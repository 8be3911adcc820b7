// A viewport that mods draw in.
#pragma once

#include "client/platform/graphics/camera.h"
#include "client/ui/draw_list.h"
#include "client/view/world/tee_views.h"

// What the mods have drawn in a frame, in pixels. A zeroed one is empty.
typedef struct {
    DrawList background, foreground, hud;
} ModLayers;

typedef struct {
    Camera camera;
    int32_t seat;
    const TeeViews *tee_views; // NULL outside a match
    ModLayers *layers;
} ModView;

static inline void mod_layers_clear(ModLayers *layers) {
    draw_list_clear(&layers->background);
    draw_list_clear(&layers->foreground);
    draw_list_clear(&layers->hud);
}

static inline void mod_layers_release(ModLayers *layers) {
    draw_list_release(&layers->background);
    draw_list_release(&layers->foreground);
    draw_list_release(&layers->hud);
}
