// The gallery's pages. Each shows the art in motion without a game, at the time it is given.
#pragma once

#include "client/platform/graphics/font.h"
#include "client/view/entities/particle_system.h"
#include "client/view/map/map_renderer.h"

typedef struct {
    Canvas *canvas;
    Font *font;
    EntityArt *entity_art;
    ParticleSystem *particles;
    MapRenderer *map_renderer;
    const Map *map;
    Camera camera;
    float time, dt;
    float scroll; // from 0 to 1
} Gallery;

// A staged fight on the map, with a HUD: about as much as a real frame draws.
void page_scene(Gallery *gallery);

// The game's own gallery page.
void page_sheet(Gallery *gallery);

// Whether something that happens every `period` seconds does so in this frame.
static inline bool gallery_timer_fires(const Gallery *gallery, float period) {
    return floor_to_int(gallery->time / period) !=
           floor_to_int((gallery->time - gallery->dt) / period);
}
