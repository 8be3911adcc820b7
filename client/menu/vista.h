// The live map behind the menus: a drifting camera, and a few tees idling on the spawns.
#pragma once

#include "menu/puppet.h"
#include "scenery/scenery.h"
#include "view/art.h"

enum { MAX_IDLERS = 16 };

typedef struct {
    Vec2 home;
    TeeSkin skin;
    Puppet puppet;
} Idler;

// A zeroed one is a plain colour. Release it before the art.
typedef struct {
    Seconds began; // 0 until it is loaded
    Map *map;
    Scenery *scenery; // NULL if it could not be loaded
    Idler idlers[MAX_IDLERS];
    int32_t idler_count;
    Camera camera;
    Seconds time;
} Vista;

// Only the first call does anything.
void vista_load(Vista *vista, const Art *art, Seconds now);
void vista_release(Vista *vista);

// Prepares the figures too. `area` is in pixels.
void vista_prepare(Vista *vista, const Art *art, Rect area, Seconds now);
void vista_draw(const Vista *vista, const Art *art);
