#include "client/view/map/map_renderer.h"

#include "client/view/map/backdrop.h"
#include "client/view/map/design_renderer.h"
#include "client/view/map/grid.h"
#include "client/view/map/mark_renderer.h"
#include "client/view/map/terrain_renderer.h"
#include "client/view/map/weather.h"
#include "shared/base/log.h"

struct MapRenderer {
    Canvas *canvas;
    const Map *map;
    Theme *theme; // NULL if the design needs none
    MapTextures *textures;
    DesignRenderer *design_renderer; // NULL until the textures are ready
    bool has_themed_terrain; // the theme draws the game layer, and not just backdrop and weather

    uint32_t generation;
    Backdrop backdrop;
    TerrainRenderer terrain, scenery;
    bool has_separate_scenery;
    MarkDisplay mark_display;
    MarkRenderer marks;
    SDL_Texture *grid_pattern, *weather_texture;

    // The view of the last update.
    Camera camera;
    Seconds time;
    OcclusionGrid occlusion;
    LayerRects background_rects, scenery_rects, terrain_rects;
};

static Theme *load_theme_or_default(const char *name, Error *error) {
    if (name[0] != '\0') {
        Error reason;
        Theme *theme = theme_load(name, &reason);
        if (theme != NULL) {
            return theme;
        }
        log_alert("using the default theme: %s", reason.text);
    }
    return theme_load(DESIGN_DEFAULT_THEME, error);
}

static bool has_tile_layers(const Design *design) {
    for (int32_t i = 0; i < design->layers.count; i++) {
        if (design->layers.items[i].kind == LAYER_TILES) {
            return true;
        }
    }
    return false;
}

static void draw_terrain_in_theme(MapRenderer *renderer) {
    Error error;
    if (renderer->theme == NULL) {
        renderer->theme = theme_load(DESIGN_DEFAULT_THEME, &error);
    }
    renderer->has_themed_terrain = renderer->theme != NULL;
    if (renderer->theme == NULL) {
        log_alert("%s", error.text);
    }
}

static void poll_textures(MapRenderer *renderer) {
    const LostImages *lost =
        renderer->design_renderer == NULL ? map_textures_poll(renderer->textures) : NULL;
    if (lost == NULL) {
        return;
    }
    const Design *design = &renderer->map->design;
    renderer->design_renderer =
        design_renderer_create(renderer->canvas, design, renderer->textures);
    if (lost->count == 0) {
        return;
    }
    // The walls must never be invisible.
    const bool needs_theme = lost->includes_terrain || !has_tile_layers(design);
    log_alert("drawing %s without %d of its images%s: %s", renderer->map->name, lost->count,
              needs_theme ? ", and its walls in a theme" : "", lost->first.text);
    if (needs_theme) {
        draw_terrain_in_theme(renderer);
    }
}

MapRenderer *map_renderer_create(Canvas *canvas, const Map *map, const char *theme, Error *error) {
    const char *name = theme != NULL && theme[0] != '\0' ? theme : map->design.theme;
    MapRenderer *renderer = NEW(MapRenderer);
    *renderer = (MapRenderer){.canvas = canvas,
                              .map = map,
                              .backdrop = {.seed = theme_seed(map->name)},
                              .textures = map_textures_create(canvas, &map->design),
                              .has_themed_terrain =
                                  map->design.uses_theme || map->design.images.count == 0};
    mark_renderer_init(&renderer->marks, map);
    if (renderer->has_themed_terrain || name[0] != '\0') {
        renderer->theme = load_theme_or_default(name, error);
        if (renderer->theme == NULL) {
            map_renderer_destroy(renderer);
            return NULL;
        }
    }
    return renderer;
}

void map_renderer_wait(MapRenderer *renderer) {
    map_textures_wait(renderer->textures);
}

static void release_chunks(MapRenderer *renderer) {
    terrain_renderer_release(&renderer->terrain, renderer->canvas);
    terrain_renderer_release(&renderer->scenery, renderer->canvas);
}

static void release_textures(MapRenderer *renderer) {
    backdrop_release(&renderer->backdrop, renderer->canvas);
    release_chunks(renderer);
    if (renderer->design_renderer != NULL) {
        design_renderer_release_textures(renderer->design_renderer);
    }
    canvas_destroy_texture(renderer->canvas, renderer->grid_pattern);
    canvas_destroy_texture(renderer->canvas, renderer->weather_texture);
    renderer->grid_pattern = renderer->weather_texture = NULL;
}

void map_renderer_destroy(MapRenderer *renderer) {
    if (renderer == NULL) {
        return;
    }
    release_textures(renderer);
    mark_renderer_release(&renderer->marks);
    design_renderer_destroy(renderer->design_renderer);
    map_textures_destroy(renderer->textures);
    occlusion_grid_release(&renderer->occlusion);
    free(renderer->background_rects.items);
    free(renderer->scenery_rects.items);
    free(renderer->terrain_rects.items);
    theme_destroy(renderer->theme);
    free(renderer);
}

void map_renderer_set_marks(MapRenderer *renderer, MarkDisplay display) {
    if (display.hidden != renderer->mark_display.hidden ||
        display.is_plain != renderer->mark_display.is_plain) {
        renderer->mark_display = display;
        release_chunks(renderer);
    }
}

void map_renderer_separate_scenery(MapRenderer *renderer) {
    if (!renderer->has_separate_scenery) {
        renderer->has_separate_scenery = true;
        release_chunks(renderer);
    }
}

void map_renderer_set_mark_state(MapRenderer *renderer, const Switch switches[MARK_NUMBERS],
                                 const MarkUses *uses) {
    memcpy(renderer->marks.switches, switches, sizeof renderer->marks.switches);
    renderer->marks.uses = uses != NULL ? *uses : (MarkUses){0};
}

// A design that draws the walls draws the marks too, but not doors, which change.
static void update_marks(MapRenderer *renderer) {
    MarkDisplay display = renderer->mark_display;
    if (!renderer->has_themed_terrain) {
        display.hidden |= ~((MarkKindSet)1 << MARK_DOOR);
    }
    mark_renderer_update(&renderer->marks, renderer->canvas, display, &renderer->camera,
                         renderer->time);
}

static void make_textures(MapRenderer *renderer) {
    Canvas *canvas = renderer->canvas;
    if (renderer->generation != canvas_generation(canvas)) {
        renderer->generation = canvas_generation(canvas);
        release_textures(renderer);
    }
    if (renderer->grid_pattern == NULL) {
        renderer->grid_pattern = grid_create_pattern(canvas);
    }
    if (renderer->weather_texture == NULL) {
        renderer->weather_texture = weather_create_texture(canvas);
    }
}

static void lay_out_design(MapRenderer *renderer, LayerDepth depth) {
    if (renderer->design_renderer != NULL) {
        design_renderer_update(renderer->design_renderer, depth, &renderer->camera, renderer->time,
                               &renderer->occlusion);
    }
}

static void lay_out_terrain(MapRenderer *renderer, TerrainPart part) {
    const Camera *camera = &renderer->camera;
    const bool is_scenery = part == TERRAIN_SCENERY;
    TerrainRenderer *terrain = is_scenery ? &renderer->scenery : &renderer->terrain;
    terrain_renderer_update(terrain, renderer->canvas,
                            (ChunkSource){.map = renderer->map,
                                          .theme = renderer->theme,
                                          .marks = renderer->mark_display,
                                          .part = part},
                            camera);
    terrain_renderer_lay_out(terrain, camera, (LayerStyle){camera->viewport, COLOUR_WHITE},
                             &renderer->occlusion,
                             is_scenery ? &renderer->scenery_rects : &renderer->terrain_rects);
}

static void lay_out_backdrop(MapRenderer *renderer) {
    const Vec2 map_size = {(float)(renderer->map->width * TILE_SIZE),
                           (float)(renderer->map->height * TILE_SIZE)};
    backdrop_update(&renderer->backdrop, renderer->canvas, renderer->theme, &renderer->camera);
    backdrop_lay_out(&renderer->backdrop, renderer->theme, &renderer->camera, map_size,
                     renderer->time, &renderer->occlusion, &renderer->background_rects);
}

static Coverage probe_cover(const void *cover, Rect cell) {
    return rect_lies_within(cell, *(const Rect *)cover) ? COVERAGE_OPAQUE : COVERAGE_PARTIAL;
}

void map_renderer_update(MapRenderer *renderer, const Camera *camera, Seconds time) {
    map_renderer_update_under(renderer, camera, time, NULL, 0);
}

void map_renderer_update_under(MapRenderer *renderer, const Camera *camera, Seconds time,
                               const Rect *covers, int32_t cover_count) {
    renderer->camera = *camera;
    renderer->time = time;
    poll_textures(renderer);
    make_textures(renderer);
    update_marks(renderer);

    renderer->terrain_rects.count = renderer->scenery_rects.count =
        renderer->background_rects.count = 0;
    occlusion_grid_reset(&renderer->occlusion, camera->viewport);
    for (int32_t i = 0; i < cover_count; i++) {
        occlusion_grid_hide(&renderer->occlusion, covers[i], probe_cover, &covers[i]);
    }
    lay_out_design(renderer, DEPTH_FRONT);
    if (renderer->has_themed_terrain) {
        lay_out_terrain(renderer,
                        renderer->has_separate_scenery ? TERRAIN_WITHOUT_SCENERY : TERRAIN_WHOLE);
    }
    lay_out_design(renderer, DEPTH_NEAR);
    if (renderer->has_themed_terrain && renderer->has_separate_scenery) {
        lay_out_terrain(renderer, TERRAIN_SCENERY);
    }
    lay_out_design(renderer, DEPTH_FAR);
    const DesignColour background = renderer->map->design.background;
    if (renderer->theme != NULL && background.alpha == 0) {
        lay_out_backdrop(renderer);
    } else {
        // As in the classic games, a design with no sky of its own lies on black.
        const Colour colour = colour_over(
            (Colour){background.red, background.green, background.blue, background.alpha},
            colour_rgb(0));
        layer_rects_add_gradient(&renderer->background_rects, &renderer->occlusion,
                                 camera->viewport, colour, colour);
    }
}

static void draw_design(const MapRenderer *renderer, LayerDepth depth) {
    if (renderer->design_renderer != NULL) {
        design_renderer_draw(renderer->design_renderer, depth);
    }
}

void map_renderer_draw_background(const MapRenderer *renderer) {
    layer_rects_draw(&renderer->background_rects, renderer->canvas);
    draw_design(renderer, DEPTH_FAR);
    layer_rects_draw(&renderer->scenery_rects, renderer->canvas);
}

void map_renderer_draw_grid(const MapRenderer *renderer, float base_alpha) {
    canvas_push_clip(renderer->canvas, renderer->camera.viewport);
    grid_draw(renderer->canvas, renderer->grid_pattern, &renderer->camera,
              renderer->theme != NULL ? renderer->theme->grid : COLOUR_WHITE, base_alpha);
    canvas_pop_clip(renderer->canvas);
}

void map_renderer_draw_terrain(const MapRenderer *renderer) {
    draw_design(renderer, DEPTH_NEAR);
    layer_rects_draw(&renderer->terrain_rects, renderer->canvas);
    mark_renderer_draw(&renderer->marks, &renderer->camera);
}

void map_renderer_draw_signs(const MapRenderer *renderer, Font *font, SignFilter filter) {
    canvas_push_clip(renderer->canvas, renderer->camera.viewport);
    signs_draw(renderer->canvas, font, renderer->map, &renderer->camera, filter);
    canvas_pop_clip(renderer->canvas);
}

void map_renderer_draw_foreground(const MapRenderer *renderer) {
    draw_design(renderer, DEPTH_FRONT);
    if (renderer->theme != NULL) {
        canvas_push_clip(renderer->canvas, renderer->camera.viewport);
        weather_draw(renderer->canvas, renderer->weather_texture, &renderer->theme->weather,
                     &renderer->camera, renderer->time);
        canvas_pop_clip(renderer->canvas);
    }
}
