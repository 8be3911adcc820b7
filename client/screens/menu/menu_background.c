#include "client/screens/menu/menu_background.h"

#include "client/platform/graphics/shapes.h"
#include "client/view/entities/item_renderer.h"
#include "shared/base/log.h"
#include "shared/base/text.h"
#include "shared/map/map_load.h"
#include "shared/sim/inventory.h"

#define MAP_NAME "quarry"
#define FOV 1.35F
#define FEET 15.0F // from a tee's centre to the floor
#define HOP_SECONDS 0.62F
#define HOP_SPEED 420.0F

static const Seconds DRIFT_PERIOD = 110;

static Vec2 floor_under(const Map *map, const Spot *spawn) {
    int32_t row = spawn->y / TILE_SIZE;
    while (row < map->height && !tile_is_wall(map_tile(map, spawn->x / TILE_SIZE, row))) {
        row++;
    }
    return (Vec2){(float)spawn->x, (float)(row * TILE_SIZE) - FEET};
}

void menu_background_load(MenuBackground *background, const RenderAssets *art, Seconds now) {
    if (background->began > 0) {
        return;
    }
    background->began = now;
    Error error;
    background->map = map_load_shipped(MAP_NAME, &error);
    const Map *map = background->map;
    background->map_renderer =
        map != NULL ? map_renderer_create(art->canvas, map, NULL, &error) : NULL;
    if (background->map_renderer == NULL) {
        log_alert("the menu has no map behind it: %s", error.text);
        return;
    }
    background->tee_count = MIN(map->spawns.count, MAX_IDLE_TEES);
    for (int32_t i = 0; i < background->tee_count; i++) {
        TeeLook look = {0};
        text_copy(look.skin, sizeof look.skin,
                  skin_id(art->entity_art, (i + 1) % skin_shipped_count(art->entity_art)));
        background->tees[i] = (IdleTee){.home = floor_under(map, &map->spawns.items[i]),
                                        .skin = skin_resolve(art->entity_art, &look, TEAM_NONE)};
    }
}

void menu_background_release(MenuBackground *background) {
    if (background->map_renderer != NULL) {
        map_renderer_destroy(background->map_renderer);
    }
    map_destroy(background->map);
    mod_layers_release(&background->mod_layers);
}

// Each looks about, and hops now and then, each with its own period.
static TeeMotion idle_motion(Vec2 home, int32_t index, Seconds time) {
    const float phase = (float)fmod(time + 1.7 * index, 4.3 + 0.6 * index);
    const bool hops = phase < HOP_SECONDS;
    const float rise = hops ? HOP_SPEED * phase * (1 - phase / HOP_SECONDS) : 0;
    const float glance = 0.4F * (float)sin(0.7 * time + index) - 0.2F;
    return (TeeMotion){.position = {home.x, home.y - rise},
                       .velocity = {0, hops ? HOP_SPEED * (2 * phase / HOP_SECONDS - 1) : 0},
                       .aim = sin(0.3 * time + 2 * index) > 0 ? glance : HALF_TURN - glance,
                       .weapon = weapon_in_slot(index % WEAPON_SLOTS),
                       .grounded = !hops};
}

void menu_background_update(MenuBackground *background, EntityArt *art, Rect area, Seconds now) {
    background->time = now - background->began;
    background->camera = (Camera){.viewport = area, .fov = FOV};
    background->art = art;
    mod_layers_clear(&background->mod_layers);
    entity_art_update_gradually(art, camera_scaling_factor(&background->camera));
    if (background->map_renderer == NULL) {
        return;
    }
    const DesignPoint centre = map_thumbnail_centre(background->map);
    const float phase = FULL_TURN * (float)(fmod(background->time, DRIFT_PERIOD) / DRIFT_PERIOD);
    background->camera.centre =
        (Vec2){centre.x - 640 + 200 * sinf(phase), centre.y + 170 - 40 * sinf(2 * phase)};
    if (mod_layers_change_background(&background->mod_layers)) {
        map_renderer_separate_scenery(background->map_renderer);
    }
    map_renderer_update(background->map_renderer, &background->camera, background->time);
    for (int32_t i = 0; i < background->tee_count; i++) {
        const TeeMotion motion = idle_motion(background->tees[i].home, i, background->time);
        preview_tee_move(&background->tees[i].preview, &motion, (uint32_t)i, now);
    }
}

void menu_background_draw(const MenuBackground *background, Canvas *canvas) {
    const Camera *camera = &background->camera;
    if (background->map_renderer == NULL) {
        shape_rect(canvas, camera->viewport, colour_rgb(0x5FA8E8));
        return;
    }
    canvas_set_tint(canvas, mod_layers_backdrop_tint(&background->mod_layers));
    map_renderer_draw_background(background->map_renderer);
    canvas_set_tint(canvas, COLOUR_WHITE);
    draw_list_replay(&background->mod_layers.background, canvas);
    map_renderer_draw_terrain(background->map_renderer);
    for (int32_t i = 0; i < background->tee_count; i++) {
        preview_tee_draw(&background->tees[i].preview, background->art, camera,
                         &background->tees[i].skin);
    }
    const Spots *pickups = &background->map->pickups;
    for (const Spot *spot = pickups->items; spot < pickups->items + pickups->count; spot++) {
        pickup_draw(background->art, camera, spot->kind, spot->weapon,
                    (Vec2){(float)spot->x, (float)spot->y}, background->time);
    }
    map_renderer_draw_foreground(background->map_renderer);
    draw_list_replay(&background->mod_layers.foreground, canvas);
}
