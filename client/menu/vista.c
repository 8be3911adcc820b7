#include "menu/vista.h"

#include "base/log.h"
#include "base/text.h"
#include "figures/items.h"
#include "graphics/shapes.h"
#include "map/load.h"
#include "sim/arms.h"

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

void vista_load(Vista *vista, const Art *art, Seconds now) {
    if (vista->began > 0) {
        return;
    }
    vista->began = now;
    Error error;
    vista->map = map_load_shipped(MAP_NAME, &error);
    const Map *map = vista->map;
    vista->scenery = map != NULL ? scenery_create(art->canvas, map, NULL, &error) : NULL;
    if (vista->scenery == NULL) {
        log_alert("the menu has no map behind it: %s", error.text);
        return;
    }
    vista->idler_count = MIN(map->spawns.count, MAX_IDLERS);
    for (int32_t i = 0; i < vista->idler_count; i++) {
        TeeLook look = {0};
        text_copy(look.skin, sizeof look.skin,
                  skin_name(art->figures, (i + 1) % skin_count(art->figures)));
        vista->idlers[i] = (Idler){.home = floor_under(map, &map->spawns.items[i]),
                                   .skin = skin_resolve(art->figures, &look, TEAM_NONE)};
    }
}

void vista_release(Vista *vista) {
    if (vista->scenery != NULL) {
        scenery_destroy(vista->scenery);
    }
    map_destroy(vista->map);
}

// Each looks about, and hops now and then, on a beat of its own.
static TeeMotion idle(Vec2 home, int32_t index, Seconds time) {
    const float beat = (float)fmod(time + 1.7 * index, 4.3 + 0.6 * index);
    const bool hops = beat < HOP_SECONDS;
    const float rise = hops ? HOP_SPEED * beat * (1 - beat / HOP_SECONDS) : 0;
    const float glance = 0.4F * (float)sin(0.7 * time + index) - 0.2F;
    return (TeeMotion){.position = {home.x, home.y - rise},
                       .velocity = {0, hops ? HOP_SPEED * (2 * beat / HOP_SECONDS - 1) : 0},
                       .aim = sin(0.3 * time + 2 * index) > 0 ? glance : HALF_TURN - glance,
                       .weapon = weapon_in_slot(index % WEAPON_SLOTS),
                       .grounded = !hops};
}

void vista_prepare(Vista *vista, const Art *art, Rect area, Seconds now) {
    vista->time = now - vista->began;
    vista->camera = (Camera){.viewport = area, .fov = FOV};
    figures_prepare_gradually(art->figures, camera_scaling_factor(&vista->camera));
    if (vista->scenery == NULL) {
        return;
    }
    const DesignPoint centre = map_thumbnail_centre(vista->map);
    const float phase = FULL_TURN * (float)(fmod(vista->time, DRIFT_PERIOD) / DRIFT_PERIOD);
    vista->camera.centre =
        (Vec2){centre.x - 200 + 340 * sinf(phase), centre.y + 130 - 40 * sinf(2 * phase)};
    scenery_prepare(vista->scenery, &vista->camera, vista->time);
    for (int32_t i = 0; i < vista->idler_count; i++) {
        const TeeMotion motion = idle(vista->idlers[i].home, i, vista->time);
        puppet_move(&vista->idlers[i].puppet, &motion, (uint32_t)i, now);
    }
}

void vista_draw(const Vista *vista, const Art *art) {
    const Camera *camera = &vista->camera;
    if (vista->scenery == NULL) {
        shape_rect(art->canvas, camera->viewport, colour_rgb(0x5FA8E8));
        return;
    }
    scenery_draw_background(vista->scenery);
    scenery_draw_terrain(vista->scenery);
    for (int32_t i = 0; i < vista->idler_count; i++) {
        puppet_draw(&vista->idlers[i].puppet, art->figures, camera, &vista->idlers[i].skin);
    }
    const Spots *pickups = &vista->map->pickups;
    for (const Spot *spot = pickups->items; spot < pickups->items + pickups->count; spot++) {
        pickup_draw(art->figures, camera, spot->kind, spot->weapon,
                    (Vec2){(float)spot->x, (float)spot->y}, vista->time);
    }
    scenery_draw_foreground(vista->scenery);
}
