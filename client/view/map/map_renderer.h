// Draws a map: its design layers and signs, the grid, and the backdrop, terrain and weather of a
// theme from assets/themes.
#pragma once

#include "client/platform/graphics/camera.h"
#include "client/platform/graphics/font.h"
#include "client/view/map/mark_display.h"
#include "client/view/map/mark_uses.h"
#include "client/view/map/signs.h"
#include "shared/map/map.h"

#define MAP_RENDERER_GRID_BASE_ALPHA 0.1F

// It caches what one camera sees, so split screen takes one for each viewport.
typedef struct MapRenderer MapRenderer;

// The canvas and the map are borrowed: both must outlive it, and the map must not change. A NULL or
// empty `theme` means the map's own. An unknown or broken theme falls back to the default, with an
// alert. A design image that fails to load is left out, and the theme then draws the walls too,
// unless only quads use it.
MapRenderer *map_renderer_create(Canvas *canvas, const Map *map, const char *theme, Error *error);
void map_renderer_destroy(MapRenderer *renderer);

// Large design images are decoded on a worker thread, and the design layers are left out until they
// are ready. This blocks until then, so that the next update shows everything.
void map_renderer_wait(MapRenderer *renderer);

// These hold from the next update. At first all marks are shown, with their switches as at the
// start of a match. `uses` may be NULL.
void map_renderer_set_marks(MapRenderer *renderer, MarkDisplay display);
void map_renderer_set_mark_state(MapRenderer *renderer, const Switch switches[MARK_NUMBERS],
                                 const MarkUses *uses);

// From then on, the back walls and landmarks are drawn with the background and not with the
// terrain, so that something can be drawn between them. That fills more pixels.
void map_renderer_separate_scenery(MapRenderer *renderer);

// Call once a frame, before drawing. It makes the textures and lays out what `camera` sees at
// `time`, which is any clock that runs steadily.
void map_renderer_update(MapRenderer *renderer, const Camera *camera, Seconds time);

// The same, but it leaves out what lies under `covers`: opaque rectangles, in pixels, that the
// caller will draw over the map.
void map_renderer_update_under(MapRenderer *renderer, const Camera *camera, Seconds time,
                               const Rect *covers, int32_t cover_count);

// These draw the view of the last update, and change nothing. Call them in this order, with the
// entities before the foreground. All are needed to fill the viewport, since each leaves out what a
// later one covers.
void map_renderer_draw_background(const MapRenderer *renderer);
void map_renderer_draw_grid(const MapRenderer *renderer,
                            float base_alpha); // times the scaling factor
void map_renderer_draw_terrain(const MapRenderer *renderer);
void map_renderer_draw_signs(const MapRenderer *renderer, Font *font, SignFilter filter);
void map_renderer_draw_foreground(const MapRenderer *renderer);
