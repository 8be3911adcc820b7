#include "tests/gallery/pages.h"

#include "client/platform/graphics/shapes.h"
#include "client/view/entities/flag_renderer.h"
#include "client/view/entities/icons.h"
#include "client/view/entities/item_renderer.h"
#include "client/view/entities/tee_renderer.h"

#include <stdio.h>

enum { MAX_TEES = 16, HEADROOM = 4 /* tiles */ };

typedef struct {
    TeeLook look;
    TeeSkin skin;
    TeeAnimator animator;
} SceneTee;

static Vec2 spot_centre(const Spot *spot) {
    return (Vec2){(float)spot->x, (float)spot->y};
}

// The first place with room for a chain above it, or else the bottom of the map.
static Vec2 open_air_below(const Map *map, Vec2 point) {
    const int32_t column = floor_to_int(point.x / TILE_SIZE);
    int32_t row = floor_to_int(point.y / TILE_SIZE);
    for (int32_t open = 0; open < HEADROOM && row < map->height; row++) {
        open = tile_is_open(map_tile(map, column, row)) ? open + 1 : 0;
    }
    return (Vec2){point.x, (float)((row - 1) * TILE_SIZE)};
}

// The first tee swings in the middle of the view, and the others watch it from the spawns.
static SceneTee make_tee(const Gallery *gallery, int32_t index) {
    const Camera *camera = &gallery->camera;
    TeeMotion motion = {
        .position = open_air_below(gallery->map, vec2_add(camera->centre, (Vec2){-60, -110})),
        .velocity = {600, -100},
        .aim = 0.3F,
        .weapon = WEAPON_GRENADE,
        .hooking = true};
    if (index > 0) {
        const Vec2 position =
            vec2_add(spot_centre(&gallery->map->spawns.items[index - 1]), (Vec2){0, 1});
        motion = (TeeMotion){.position = position,
                             .aim = vec2_angle(vec2_sub(motion.position, position)),
                             .weapon = (Weapon)(WEAPON_HAMMER + index % (WEAPON_COUNT - 1)),
                             .grounded = true};
    }
    SceneTee tee = {0};
    snprintf(tee.look.skin, sizeof tee.look.skin, "%s",
             skin_id(gallery->entity_art, (index + 7) % skin_count(gallery->entity_art)));
    tee.skin = skin_resolve(gallery->entity_art, &tee.look, TEAM_NONE);
    tee_animator_init(&tee.animator, (uint32_t)index);
    tee_animator_update(&tee.animator, &motion, gallery->time);
    return tee;
}

// The first wall up and to the left, or the end of the chain.
static Vec2 hook_anchor(const Map *map, Vec2 tip) {
    for (int32_t length = 0; length < 380; length++) {
        if (tile_is_wall(
                map_tile(map, floor_to_int(tip.x / TILE_SIZE), floor_to_int(tip.y / TILE_SIZE)))) {
            break;
        }
        tip = vec2_add(tip, (Vec2){-0.6F, -0.8F});
    }
    return tip;
}

static void draw_items(Gallery *gallery) {
    const Map *map = gallery->map;
    for (int32_t i = 0; i < map->pickups.count; i++) {
        const Spot *spot = &map->pickups.items[i];
        pickup_draw(gallery->entity_art, &gallery->camera, spot->kind, spot->weapon,
                    spot_centre(spot), (Seconds)gallery->time);
    }
    for (int32_t i = 0; i < map->flags.count; i++) {
        const Spot *spot = &map->flags.items[i];
        const FlagLook flag = {spot->team, team_colour(gallery->entity_art, spot->team),
                               .stand = spot_centre(spot), .position = spot_centre(spot)};
        flag_draw(gallery->entity_art, &gallery->camera, &flag, (Seconds)gallery->time);
        flag_draw_stand(gallery->entity_art, &gallery->camera, &flag);
    }
}

static Vec2 grenade_path(Vec2 from, float age) {
    return vec2_add(from, (Vec2){50 + 700 * age, 16 + 100 * age + 500 * age * age});
}

static void lob_grenade(Gallery *gallery, Vec2 from) {
    const float flight = 0.45F;
    const float age = fmodf(gallery->time, flight);
    particle_system_stream(
        gallery->particles, effect_of_kind(gallery->entity_art, NULL, EFFECT_GRENADE_TRAIL),
        grenade_path(from, age - gallery->dt), grenade_path(from, age), gallery->dt);
    if (gallery_timer_fires(gallery, flight)) {
        particle_system_burst(gallery->particles,
                              effect_of_kind(gallery->entity_art, NULL, EFFECT_EXPLOSION),
                              (ParticleBurst){.position = grenade_path(from, flight)});
    }
    projectile_draw(gallery->entity_art, &gallery->camera, WEAPON_GRENADE, grenade_path(from, age),
                    (Vec2){1, 0}, (Seconds)gallery->time);
}

static void draw_hud(Gallery *gallery) {
    const float unit = 40 * camera_window_scaling(&gallery->camera);
    const Colour shade = colour_fade(COLOUR_OUTLINE, 0.55F);
    for (int32_t i = 0; i < 20; i++) {
        const Icon icon = i < 10 ? ICON_HEART : ICON_SHIELD;
        const Vec2 centre = {(float)(1 + i % 10) * unit, (icon == ICON_HEART ? 1 : 2.1F) * unit};
        if (i % 10 < (icon == ICON_HEART ? 8 : 3)) {
            icon_draw(gallery->entity_art, icon, centre, unit, 0, COLOUR_WHITE);
        } else {
            icon_draw_empty(gallery->entity_art, icon, centre, unit * 0.8F, shade);
        }
    }
    const Vec2 clock = {rect_centre(gallery->camera.viewport).x, unit};
    shape_rounded_rect(gallery->canvas,
                       (Rect){clock.x - 1.8F * unit, 0.35F * unit, 3.6F * unit, 1.3F * unit},
                       unit / 2, shade);
    font_draw(gallery->font, "4:27", clock,
              (TextStyle){.size = unit, .colour = COLOUR_WHITE, .align = ALIGN_CENTRE});
}

void page_scene(Gallery *gallery) {
    const Camera *camera = &gallery->camera;
    SceneTee tees[MAX_TEES];
    const int32_t count = MIN(gallery->map->spawns.count + 1, MAX_TEES);
    tees[0] = make_tee(gallery, 0);
    for (int32_t i = 1; i < count; i++) {
        tees[i] = make_tee(gallery, i);
    }
    const Vec2 swinger = tees[0].animator.motion.position;

    // Some doors shut, and some open with a timer running.
    const Switch switches[MARK_NUMBERS] = {[2] = {.off = true, .wait = 4 * STEPS_PER_SECOND}};
    map_renderer_set_mark_state(gallery->map_renderer, switches, NULL);
    map_renderer_update(gallery->map_renderer, camera, (Seconds)gallery->time);
    map_renderer_draw_background(gallery->map_renderer);
    map_renderer_draw_grid(gallery->map_renderer, MAP_RENDERER_GRID_BASE_ALPHA);
    map_renderer_draw_terrain(gallery->map_renderer);
    map_renderer_draw_signs(gallery->map_renderer, gallery->font, (SignFilter){0});
    hook_draw(gallery->entity_art, camera, swinger, hook_anchor(gallery->map, swinger));
    for (int32_t i = 0; i < count; i++) {
        tee_draw_player(gallery->entity_art, camera, &tees[i].skin, &tees[i].animator);
    }
    draw_items(gallery);
    lob_grenade(gallery, swinger);
    particle_system_draw(gallery->particles, gallery->entity_art, camera);
    map_renderer_draw_foreground(gallery->map_renderer);

    const TextStyle name = {.size = 17 * camera_scaling_factor(camera),
                            .colour = COLOUR_WHITE,
                            .align = ALIGN_CENTRE,
                            .outline = true};
    for (int32_t i = 1; i < count; i++) {
        const Vec2 above = vec2_add(tees[i].animator.motion.position, (Vec2){0, -56});
        font_draw(gallery->font, tees[i].look.skin, camera_world_to_pixel(camera, above), name);
    }
    draw_hud(gallery);
}
