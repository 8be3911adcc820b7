// The world without the game in it: a map's design layers and signs, the grid, and the backdrop,
// terrain and weather with which a theme from assets/themes can dress any map.
#pragma once

#include "graphics/camera.h"
#include "graphics/font.h"
#include "map/map.h"

#define SCENERY_DEFAULT_THEME "meadow"
#define SCENERY_GRID_BASE_ALPHA 0.1F

// It caches what one camera sees, so split screen takes one for each viewport.
typedef struct Scenery Scenery;

// The canvas and the map are borrowed: both must outlive it, and the map must not change. A NULL or
// empty theme is the map's own, or else the default; so, after a log line, is an unknown or broken
// one. If an image of the design can't be had, the theme takes the design layers' place.
Scenery *scenery_create(Canvas *canvas, const Map *map, const char *theme, Error *error);
void scenery_destroy(Scenery *scenery);

// Call once a frame, before drawing. It makes the textures and lays out what `camera` sees at
// `time`, which is any clock that runs steadily.
void scenery_prepare(Scenery *scenery, const Camera *camera, Seconds time);

// These draw the view last prepared, in this order, with the play before the foreground. All are
// needed to fill the viewport: each leaves out whatever a later one will cover.
void scenery_draw_background(const Scenery *scenery);
void scenery_draw_grid(const Scenery *scenery, float base_alpha); // times the scaling factor
void scenery_draw_terrain(const Scenery *scenery);
void scenery_draw_signs(const Scenery *scenery, Font *font);
void scenery_draw_foreground(const Scenery *scenery);
