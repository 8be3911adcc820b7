// The world without the game in it: a map's design layers and signs, the grid, and the backdrop,
// terrain and weather with which a theme from assets/themes can dress any map.
#pragma once

#include "client/platform/graphics/camera.h"
#include "client/platform/graphics/font.h"
#include "shared/map/map.h"

#define MAP_RENDERER_DEFAULT_THEME "meadow"
#define MAP_RENDERER_GRID_BASE_ALPHA 0.1F

// It caches what one camera sees, so split screen takes one for each viewport.
typedef struct MapRenderer MapRenderer;

// The canvas and the map are borrowed: both must outlive it, and the map must not change. A NULL or
// empty theme is the map's own, or else the default; so, after a log line, is an unknown or broken
// one. If an image of the design can't be had, the theme takes the design layers' place.
MapRenderer *map_renderer_create(Canvas *canvas, const Map *map, const char *theme, Error *error);
void map_renderer_destroy(MapRenderer *map_renderer);

// Large design images are decoded on a worker thread, and the design layers are left out until they
// are ready. This blocks until then, so that the next update shows everything.
void map_renderer_wait(MapRenderer *map_renderer);

// Call once a frame, before drawing. It makes the textures and lays out what `camera` sees at
// `time`, which is any clock that runs steadily.
void map_renderer_update(MapRenderer *map_renderer, const Camera *camera, Seconds time);

// These draw the view last prepared, in this order, with the play before the foreground. All are
// needed to fill the viewport: each leaves out whatever a later one will cover.
void map_renderer_draw_background(const MapRenderer *map_renderer);
void map_renderer_draw_grid(const MapRenderer *map_renderer,
                            float base_alpha); // times the scaling factor
void map_renderer_draw_terrain(const MapRenderer *map_renderer);
void map_renderer_draw_signs(const MapRenderer *map_renderer, Font *font);
void map_renderer_draw_foreground(const MapRenderer *map_renderer);
