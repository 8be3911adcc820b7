// Draws the parts of marks that move or change, over the terrain. What is still is painted with the
// terrain, by race_tiles.h.
#pragma once

#include "client/platform/graphics/camera.h"
#include "client/view/map/mark_cell.h"
#include "client/view/map/mark_display.h"

typedef struct {
    const Map *map;
    MarkDisplay display; // of the last update
    MarkArt *art;        // NULL until a mark is shown, or if it failed to load
    bool has_loaded;
    MarkRegions regions;
    Switch switches[MARK_NUMBERS];
    SwitchView switch_views[MARK_NUMBERS];
    MarkUses uses;
    Seconds time;
} MarkRenderer;

// The map is borrowed. Its switches are as at the start of a match.
void mark_renderer_init(MarkRenderer *renderer, const Map *map);
void mark_renderer_release(MarkRenderer *renderer);

void mark_renderer_update(MarkRenderer *renderer, Canvas *canvas, MarkDisplay display,
                          const Camera *camera, Seconds time);
void mark_renderer_draw(const MarkRenderer *renderer, const Camera *camera);
