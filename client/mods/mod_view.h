// A viewport that mods draw in.
#pragma once

#include "client/platform/graphics/camera.h"
#include "client/ui/draw_list.h"
#include "client/view/world/tee_views.h"

enum { MOD_MAX_COVERS = 8 };

// What the mods have drawn in a frame, in pixels. A zeroed one is empty.
typedef struct {
    DrawList background, foreground, hud;
    Colour backdrop_tint; // zero for none
    // Large opaque rectangles in front of the map, which need not be drawn under them.
    Rect covers[MOD_MAX_COVERS];
    int32_t cover_count;
} ModLayers;

typedef struct {
    Camera camera;
    int32_t seat;
    const TeeViews *tee_views; // NULL outside a match
    ModLayers *layers;
} ModView;

static inline bool mod_layers_change_background(const ModLayers *layers) {
    return layers->background.commands.count > 0 || layers->backdrop_tint.alpha != 0;
}

static inline Colour mod_layers_backdrop_tint(const ModLayers *layers) {
    return layers->backdrop_tint.alpha != 0 ? layers->backdrop_tint : COLOUR_WHITE;
}

static inline void mod_layers_clear(ModLayers *layers) {
    draw_list_clear(&layers->background);
    draw_list_clear(&layers->foreground);
    draw_list_clear(&layers->hud);
    layers->backdrop_tint = (Colour){0};
    layers->cover_count = 0;
}

static inline void mod_layers_release(ModLayers *layers) {
    draw_list_release(&layers->background);
    draw_list_release(&layers->foreground);
    draw_list_release(&layers->hud);
}
