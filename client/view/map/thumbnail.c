#include "client/view/map/thumbnail.h"

#include "client/platform/graphics/image_source.h"
#include "client/view/map/map_renderer.h"

// A little wider than a player's view.
#define THUMBNAIL_FOV 1.2F

// A view that would show what lies beyond the map is moved back inside it.
static float keep_inside(float centre, float view, int32_t tiles) {
    const float side = (float)(tiles * TILE_SIZE);
    return side < view ? side / 2 : CLAMP(centre, view / 2, side - view / 2);
}

static bool draw(Canvas *canvas, const Map *map, Rect viewport, Error *error) {
    MapRenderer *map_renderer = map_renderer_create(canvas, map, NULL, error);
    if (map_renderer == NULL) {
        return false;
    }
    const DesignPoint marker = map_thumbnail_centre(map);
    Camera camera = {.viewport = viewport, .fov = THUMBNAIL_FOV};
    const Rect view = camera_visible_world(&camera);
    camera.centre = (Vec2){keep_inside(marker.x, view.width, map->width),
                           keep_inside(marker.y, view.height, map->height)};
    map_renderer_set_marks(map_renderer, mark_display_for(map_default_mode(map), false));
    map_renderer_wait(map_renderer);
    map_renderer_update(map_renderer, &camera, 0);
    map_renderer_draw_background(map_renderer);
    map_renderer_draw_terrain(map_renderer);
    map_renderer_draw_foreground(map_renderer);
    canvas_flush(canvas);
    map_renderer_destroy(map_renderer);
    return true;
}

bool thumbnail_render(const Map *map, int32_t width, int32_t height, Image *image, Error *error) {
    SDL_Surface *surface =
        SDL_CreateRGBSurfaceWithFormat(0, width, height, 32, SDL_PIXELFORMAT_RGB888);
    SDL_Renderer *renderer = surface != NULL ? SDL_CreateSoftwareRenderer(surface) : NULL;
    if (renderer == NULL) {
        SDL_FreeSurface(surface);
        return FAIL(error, "cannot draw a thumbnail: %s", SDL_GetError());
    }
    Canvas *canvas = canvas_create(renderer);
    const bool done = draw(canvas, map, (Rect){0, 0, (float)width, (float)height}, error);
    canvas_destroy(canvas);
    SDL_RenderFlush(renderer);
    SDL_DestroyRenderer(renderer);
    *image = image_from_surface(surface);
    if (!done) {
        image_release(image);
    }
    return done;
}
