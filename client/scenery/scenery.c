#include "scenery/scenery.h"

#include "base/log.h"
#include "scenery/backdrop.h"
#include "scenery/grid.h"
#include "scenery/signs.h"
#include "scenery/strata.h"
#include "scenery/terrain.h"
#include "scenery/weather.h"

struct Scenery {
    Canvas *canvas;
    const Map *map;
    Theme *theme;    // NULL if the design does without
    Strata *strata;  // NULL if the design's images can't be had
    bool is_dressed; // the theme draws the game layer, and not just backdrop and weather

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

static Theme *load_theme_or_default(const char *name, Error *error) {
    if (name[0] != '\0') {
        Error reason;
        Theme *theme = theme_load(name, &reason);
        if (theme != NULL) {
            return theme;
        }
        log_alert("using the default theme: %s", reason.text);
    }
    return theme_load(SCENERY_DEFAULT_THEME, error);
}

Scenery *scenery_create(Canvas *canvas, const Map *map, const char *theme, Error *error) {
    const char *name = theme != NULL && theme[0] != '\0' ? theme : map->design.theme;
    Error reason;
    Strata *strata = strata_create(canvas, &map->design, &reason);
    if (strata == NULL) {
        log_alert("drawing %s in a theme instead of its own design: %s", map->name, reason.text);
    }
    // With none of its images found, a design would leave the walls invisible.
    const bool shows_walls = strata != NULL && map->design.images.count > 0;
    Scenery *scenery = NEW(Scenery);
    *scenery = (Scenery){.canvas = canvas,
                         .map = map,
                         .strata = strata,
                         .is_dressed = map->design.is_dressed || !shows_walls};
    if (scenery->is_dressed || name[0] != '\0') {
        scenery->theme = load_theme_or_default(name, error);
        if (scenery->theme == NULL) {
            scenery_destroy(scenery);
            return NULL;
        }
    }
    return scenery;
}

static void release_textures(Scenery *scenery) {
    backdrop_release(&scenery->backdrop, scenery->canvas);
    terrain_release(&scenery->terrain, scenery->canvas);
    if (scenery->strata != NULL) {
        strata_release_textures(scenery->strata);
    }
    canvas_destroy_texture(scenery->canvas, scenery->grid_pattern);
    canvas_destroy_texture(scenery->canvas, scenery->speck);
    scenery->grid_pattern = scenery->speck = NULL;
}

void scenery_destroy(Scenery *scenery) {
    if (scenery == NULL) {
        return;
    }
    release_textures(scenery);
    strata_destroy(scenery->strata);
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
}

static void lay_out_design(Scenery *scenery, Depth depth) {
    if (scenery->strata != NULL) {
        strata_lay_out(scenery->strata, depth, &scenery->camera, scenery->time, &scenery->cover);
    }
}

static void lay_out_terrain(Scenery *scenery) {
    const Camera *camera = &scenery->camera;
    terrain_prepare(&scenery->terrain, scenery->canvas,
                    (Subject){.map = scenery->map, .theme = scenery->theme}, camera);
    terrain_lay_out(&scenery->terrain, camera, (Finish){camera->viewport, COLOUR_WHITE},
                    &scenery->cover, &scenery->ground);
}

static void lay_out_backdrop(Scenery *scenery) {
    const Vec2 map_size = {(float)(scenery->map->width * TILE_SIZE),
                           (float)(scenery->map->height * TILE_SIZE)};
    backdrop_prepare(&scenery->backdrop, scenery->canvas, scenery->theme, &scenery->camera);
    backdrop_lay_out(&scenery->backdrop, scenery->theme, &scenery->camera, map_size, scenery->time,
                     &scenery->cover, &scenery->background);
}

void scenery_prepare(Scenery *scenery, const Camera *camera, Seconds time) {
    scenery->camera = *camera;
    scenery->time = time;
    make_textures(scenery);

    scenery->ground.count = scenery->background.count = 0;
    cover_reset(&scenery->cover, camera->viewport);
    lay_out_design(scenery, DEPTH_FRONT);
    if (scenery->is_dressed) {
        lay_out_terrain(scenery);
    }
    lay_out_design(scenery, DEPTH_NEAR);
    lay_out_design(scenery, DEPTH_FAR);
    if (scenery->theme != NULL) {
        lay_out_backdrop(scenery);
    } else {
        // As in the classic games, a design with no sky of its own lies on black.
        patches_add_gradient(&scenery->background, &scenery->cover, camera->viewport, colour_rgb(0),
                             colour_rgb(0));
    }
}

static void draw_design(const Scenery *scenery, Depth depth) {
    if (scenery->strata != NULL) {
        strata_draw(scenery->strata, depth);
    }
}

void scenery_draw_background(const Scenery *scenery) {
    patches_draw(&scenery->background, scenery->canvas);
    draw_design(scenery, DEPTH_FAR);
}

void scenery_draw_grid(const Scenery *scenery, float base_alpha) {
    canvas_push_clip(scenery->canvas, scenery->camera.viewport);
    grid_draw(scenery->canvas, scenery->grid_pattern, &scenery->camera,
              scenery->theme != NULL ? scenery->theme->grid : COLOUR_WHITE, base_alpha);
    canvas_pop_clip(scenery->canvas);
}

void scenery_draw_terrain(const Scenery *scenery) {
    draw_design(scenery, DEPTH_NEAR);
    patches_draw(&scenery->ground, scenery->canvas);
}

void scenery_draw_signs(const Scenery *scenery, Font *font) {
    canvas_push_clip(scenery->canvas, scenery->camera.viewport);
    signs_draw(scenery->canvas, font, scenery->map, &scenery->camera);
    canvas_pop_clip(scenery->canvas);
}

void scenery_draw_foreground(const Scenery *scenery) {
    draw_design(scenery, DEPTH_FRONT);
    if (scenery->theme != NULL) {
        canvas_push_clip(scenery->canvas, scenery->camera.viewport);
        weather_draw(scenery->canvas, scenery->speck, &scenery->theme->weather, &scenery->camera,
                     scenery->time);
        canvas_pop_clip(scenery->canvas);
    }
}
