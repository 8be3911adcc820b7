#include "scenery/scenery.h"

#include "base/log.h"
#include "scenery/backdrop.h"
#include "scenery/grid.h"
#include "scenery/terrain.h"
#include "scenery/weather.h"

struct Scenery {
    Canvas *canvas;
    const Map *map;
    Theme *theme;

    uint32_t generation;
    Backdrop backdrop;
    Terrain terrain;
    SDL_Texture *grid_pattern, *speck;

    // The view last prepared.
    Camera camera;
    Seconds time;
    Cover cover;
    Patches background, ground;
};

Scenery *scenery_create(Canvas *canvas, const Map *map, const char *theme, Error *error) {
    Theme *loaded = NULL;
    if (theme != NULL && theme[0] != '\0') {
        Error reason;
        loaded = theme_load(theme, &reason);
        if (loaded == NULL) {
            log_warning("using the default theme: %s", reason.text);
        }
    }
    loaded = loaded != NULL ? loaded : theme_load(SCENERY_DEFAULT_THEME, error);
    if (loaded == NULL) {
        return NULL;
    }
    Scenery *scenery = NEW(Scenery);
    *scenery = (Scenery){.canvas = canvas, .map = map, .theme = loaded};
    return scenery;
}

static void release_textures(Scenery *scenery) {
    backdrop_release(&scenery->backdrop, scenery->canvas);
    terrain_release(&scenery->terrain, scenery->canvas);
    canvas_destroy_texture(scenery->canvas, scenery->grid_pattern);
    canvas_destroy_texture(scenery->canvas, scenery->speck);
    scenery->grid_pattern = scenery->speck = NULL;
}

void scenery_destroy(Scenery *scenery) {
    if (scenery == NULL) {
        return;
    }
    release_textures(scenery);
    cover_release(&scenery->cover);
    free(scenery->background.items);
    free(scenery->ground.items);
    theme_destroy(scenery->theme);
    free(scenery);
}

static void make_textures(Scenery *scenery) {
    Canvas *canvas = scenery->canvas;
    if (scenery->generation != canvas_generation(canvas)) {
        scenery->generation = canvas_generation(canvas);
        release_textures(scenery);
    }
    if (scenery->grid_pattern == NULL) {
        scenery->grid_pattern = grid_create_pattern(canvas);
    }
    if (scenery->speck == NULL) {
        scenery->speck = weather_create_speck(canvas);
    }
    backdrop_prepare(&scenery->backdrop, canvas, scenery->theme, &scenery->camera);
    terrain_prepare(&scenery->terrain, canvas, scenery->map, scenery->theme, &scenery->camera);
}

void scenery_prepare(Scenery *scenery, const Camera *camera, Seconds time) {
    scenery->camera = *camera;
    scenery->time = time;
    make_textures(scenery);

    const Vec2 map_size = {(float)(scenery->map->width * TILE_SIZE),
                           (float)(scenery->map->height * TILE_SIZE)};
    scenery->ground.count = scenery->background.count = 0;
    cover_reset(&scenery->cover, camera->viewport);
    terrain_lay_out(&scenery->terrain, camera, &scenery->cover, &scenery->ground);
    backdrop_lay_out(&scenery->backdrop, scenery->theme, camera, map_size, time, &scenery->cover,
                     &scenery->background);
}

void scenery_draw_background(const Scenery *scenery) {
    patches_draw(&scenery->background, scenery->canvas);
}

void scenery_draw_grid(const Scenery *scenery, float base_alpha) {
    canvas_push_clip(scenery->canvas, scenery->camera.viewport);
    grid_draw(scenery->canvas, scenery->grid_pattern, &scenery->camera, scenery->theme->grid,
              base_alpha);
    canvas_pop_clip(scenery->canvas);
}

void scenery_draw_terrain(const Scenery *scenery) {
    patches_draw(&scenery->ground, scenery->canvas);
}

void scenery_draw_foreground(const Scenery *scenery) {
    canvas_push_clip(scenery->canvas, scenery->camera.viewport);
    weather_draw(scenery->canvas, scenery->speck, &scenery->theme->weather, &scenery->camera,
                 scenery->time);
    canvas_pop_clip(scenery->canvas);
}
