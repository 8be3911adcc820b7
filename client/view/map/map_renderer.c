#include "client/view/map/map_renderer.h"

#include "client/view/map/backdrop.h"
#include "client/view/map/design_renderer.h"
#include "client/view/map/grid.h"
#include "client/view/map/signs.h"
#include "client/view/map/terrain_renderer.h"
#include "client/view/map/weather.h"
#include "shared/base/log.h"

struct MapRenderer {
    Canvas *canvas;
    const Map *map;
    Theme *theme;                    // NULL if the design needs none
    MapTextures *textures;           // NULL if they failed to load
    DesignRenderer *design_renderer; // NULL until the textures are ready
    bool is_dressed; // the theme draws the game layer, and not just backdrop and weather

    uint32_t generation;
    Backdrop backdrop;
    TerrainRenderer terrain;
    SDL_Texture *grid_pattern, *speck;

    // The view last prepared.
    Camera camera;
    Seconds time;
    OcclusionGrid occlusion;
    LayerRects background, ground;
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
    return theme_load(MAP_RENDERER_DEFAULT_THEME, error);
}

// Without the design's images, the walls would be invisible, so the theme draws them.
static void fall_back_to_theme(MapRenderer *map_renderer, const Error *reason) {
    log_alert("drawing %s in a theme instead of its own design: %s", map_renderer->map->name,
              reason->text);
    map_textures_destroy(map_renderer->textures);
    map_renderer->textures = NULL;
    Error error;
    if (map_renderer->theme == NULL) {
        map_renderer->theme = theme_load(MAP_RENDERER_DEFAULT_THEME, &error);
    }
    map_renderer->is_dressed = map_renderer->theme != NULL;
    if (map_renderer->theme == NULL) {
        log_alert("%s", error.text);
    }
}

static void poll_textures(MapRenderer *map_renderer) {
    if (map_renderer->textures == NULL || map_renderer->design_renderer != NULL) {
        return;
    }
    Error reason;
    const MapTexturesState state = map_textures_poll(map_renderer->textures, &reason);
    if (state == MAP_TEXTURES_READY) {
        map_renderer->design_renderer = design_renderer_create(
            map_renderer->canvas, &map_renderer->map->design, map_renderer->textures);
    } else if (state == MAP_TEXTURES_FAILED) {
        fall_back_to_theme(map_renderer, &reason);
    }
}

MapRenderer *map_renderer_create(Canvas *canvas, const Map *map, const char *theme, Error *error) {
    const char *name = theme != NULL && theme[0] != '\0' ? theme : map->design.theme;
    MapRenderer *map_renderer = NEW(MapRenderer);
    *map_renderer =
        (MapRenderer){.canvas = canvas,
                      .map = map,
                      .textures = map_textures_create(canvas, &map->design),
                      .is_dressed = map->design.uses_theme || map->design.images.count == 0};
    if (map_renderer->is_dressed || name[0] != '\0') {
        map_renderer->theme = load_theme_or_default(name, error);
        if (map_renderer->theme == NULL) {
            map_renderer_destroy(map_renderer);
            return NULL;
        }
    }
    return map_renderer;
}

void map_renderer_wait(MapRenderer *map_renderer) {
    if (map_renderer->textures != NULL) {
        map_textures_wait(map_renderer->textures);
    }
}

static void release_textures(MapRenderer *map_renderer) {
    backdrop_release(&map_renderer->backdrop, map_renderer->canvas);
    terrain_renderer_release(&map_renderer->terrain, map_renderer->canvas);
    if (map_renderer->design_renderer != NULL) {
        design_renderer_release_textures(map_renderer->design_renderer);
    }
    canvas_destroy_texture(map_renderer->canvas, map_renderer->grid_pattern);
    canvas_destroy_texture(map_renderer->canvas, map_renderer->speck);
    map_renderer->grid_pattern = map_renderer->speck = NULL;
}

void map_renderer_destroy(MapRenderer *map_renderer) {
    if (map_renderer == NULL) {
        return;
    }
    release_textures(map_renderer);
    design_renderer_destroy(map_renderer->design_renderer);
    map_textures_destroy(map_renderer->textures);
    occlusion_grid_release(&map_renderer->occlusion);
    free(map_renderer->background.items);
    free(map_renderer->ground.items);
    theme_destroy(map_renderer->theme);
    free(map_renderer);
}

static void make_textures(MapRenderer *map_renderer) {
    Canvas *canvas = map_renderer->canvas;
    if (map_renderer->generation != canvas_generation(canvas)) {
        map_renderer->generation = canvas_generation(canvas);
        release_textures(map_renderer);
    }
    if (map_renderer->grid_pattern == NULL) {
        map_renderer->grid_pattern = grid_create_pattern(canvas);
    }
    if (map_renderer->speck == NULL) {
        map_renderer->speck = weather_create_texture(canvas);
    }
}

static void lay_out_design(MapRenderer *map_renderer, LayerDepth depth) {
    if (map_renderer->design_renderer != NULL) {
        design_renderer_update(map_renderer->design_renderer, depth, &map_renderer->camera,
                               map_renderer->time, &map_renderer->occlusion);
    }
}

static void lay_out_terrain(MapRenderer *map_renderer) {
    const Camera *camera = &map_renderer->camera;
    terrain_renderer_update(&map_renderer->terrain, map_renderer->canvas,
                            (ChunkSource){.map = map_renderer->map, .theme = map_renderer->theme},
                            camera);
    terrain_renderer_lay_out(&map_renderer->terrain, camera,
                             (LayerStyle){camera->viewport, COLOUR_WHITE}, &map_renderer->occlusion,
                             &map_renderer->ground);
}

static void lay_out_backdrop(MapRenderer *map_renderer) {
    const Vec2 map_size = {(float)(map_renderer->map->width * TILE_SIZE),
                           (float)(map_renderer->map->height * TILE_SIZE)};
    backdrop_update(&map_renderer->backdrop, map_renderer->canvas, map_renderer->theme,
                    &map_renderer->camera);
    backdrop_lay_out(&map_renderer->backdrop, map_renderer->theme, &map_renderer->camera, map_size,
                     map_renderer->time, &map_renderer->occlusion, &map_renderer->background);
}

void map_renderer_update(MapRenderer *map_renderer, const Camera *camera, Seconds time) {
    map_renderer->camera = *camera;
    map_renderer->time = time;
    poll_textures(map_renderer);
    make_textures(map_renderer);

    map_renderer->ground.count = map_renderer->background.count = 0;
    occlusion_grid_reset(&map_renderer->occlusion, camera->viewport);
    lay_out_design(map_renderer, DEPTH_FRONT);
    if (map_renderer->is_dressed) {
        lay_out_terrain(map_renderer);
    }
    lay_out_design(map_renderer, DEPTH_NEAR);
    lay_out_design(map_renderer, DEPTH_FAR);
    if (map_renderer->theme != NULL) {
        lay_out_backdrop(map_renderer);
    } else {
        // As in the classic games, a design with no sky of its own lies on black.
        layer_rects_add_gradient(&map_renderer->background, &map_renderer->occlusion,
                                 camera->viewport, colour_rgb(0), colour_rgb(0));
    }
}

static void draw_design(const MapRenderer *map_renderer, LayerDepth depth) {
    if (map_renderer->design_renderer != NULL) {
        design_renderer_draw(map_renderer->design_renderer, depth);
    }
}

void map_renderer_draw_background(const MapRenderer *map_renderer) {
    layer_rects_draw(&map_renderer->background, map_renderer->canvas);
    draw_design(map_renderer, DEPTH_FAR);
}

void map_renderer_draw_grid(const MapRenderer *map_renderer, float base_alpha) {
    canvas_push_clip(map_renderer->canvas, map_renderer->camera.viewport);
    grid_draw(map_renderer->canvas, map_renderer->grid_pattern, &map_renderer->camera,
              map_renderer->theme != NULL ? map_renderer->theme->grid : COLOUR_WHITE, base_alpha);
    canvas_pop_clip(map_renderer->canvas);
}

void map_renderer_draw_terrain(const MapRenderer *map_renderer) {
    draw_design(map_renderer, DEPTH_NEAR);
    layer_rects_draw(&map_renderer->ground, map_renderer->canvas);
}

void map_renderer_draw_signs(const MapRenderer *map_renderer, Font *font) {
    canvas_push_clip(map_renderer->canvas, map_renderer->camera.viewport);
    signs_draw(map_renderer->canvas, font, map_renderer->map, &map_renderer->camera);
    canvas_pop_clip(map_renderer->canvas);
}

void map_renderer_draw_foreground(const MapRenderer *map_renderer) {
    draw_design(map_renderer, DEPTH_FRONT);
    if (map_renderer->theme != NULL) {
        canvas_push_clip(map_renderer->canvas, map_renderer->camera.viewport);
        weather_draw(map_renderer->canvas, map_renderer->speck, &map_renderer->theme->weather,
                     &map_renderer->camera, map_renderer->time);
        canvas_pop_clip(map_renderer->canvas);
    }
}
