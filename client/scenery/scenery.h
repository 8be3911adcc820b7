// The world without the game in it: backdrop, grid, terrain and weather. It dresses any map by
// itself, in a theme from assets/themes.
#pragma once

#include "graphics/camera.h"
#include "graphics/canvas.h"
#include "map/map.h"

#define SCENERY_DEFAULT_THEME "meadow"
#define SCENERY_GRID_BASE_ALPHA 0.1F

// It caches what one camera sees, so split screen takes one for each viewport.
typedef struct Scenery Scenery;

// The canvas and the map are borrowed: both must outlive it, and the tiles must not change. A NULL
// or empty theme is the default, and so, after a log line, is an unknown or broken one.
Scenery *scenery_create(Canvas *canvas, const Map *map, const char *theme, Error *error);
void scenery_destroy(Scenery *scenery);

// Call once a frame, before drawing. It makes the textures and lays out what `camera` sees at
// `time`, which is any clock that runs steadily.
void scenery_prepare(Scenery *scenery, const Camera *camera, Seconds time);

// These draw the view last prepared, in this order. The first three fill the viewport between them:
// the background leaves out whatever the terrain will cover.
void scenery_draw_background(const Scenery *scenery);
void scenery_draw_grid(const Scenery *scenery, float base_alpha); // times the scaling factor
void scenery_draw_terrain(const Scenery *scenery);
void scenery_draw_foreground(const Scenery *scenery);
