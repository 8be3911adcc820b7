#include "client/view/map/ice_shader.h"

#include "client/view/map/race_tile_icons.h"

#define FROST ((Colour){240, 251, 255, 255})
#define WATER ((Colour){52, 150, 222, 205})
#define SHALLOW_WATER ((Colour){112, 205, 242, 205})
#define DEEP_WATER ((Colour){44, 74, 160, 240})
#define ICE ((Colour){84, 178, 236, 220})
#define ICE_EDGE ((Colour){36, 100, 176, 255})

// In units.
#define FLOE_PITCH 64.0F
#define ICICLE_PITCH 8.0F
#define GLINT_PITCH 96.0F

enum { MAX_BASIN = 128 }; // tiles; freeze that goes on for longer counts as held

static bool has_teleporter(const Map *map, int32_t column, int32_t row) {
    const MarkSpan span = map_marks(map, column, row);
    return span.first != span.end && race_tile_style(span.first->kind)->family == FAMILY_PORTAL;
}

static bool is_held(const Map *map, int32_t column, int32_t row, int32_t across, int32_t down) {
    for (int32_t i = 0; i < MAX_BASIN; i++, column += across, row += down) {
        const Tile tile = map_tile(map, column, row);
        if (tile != TILE_FREEZE) {
            return tile != TILE_AIR || (down > 0 && has_teleporter(map, column, row));
        }
    }
    return true;
}

bool ice_is_water(const Map *map, int32_t column, int32_t row) {
    return map_tile(map, column, row) == TILE_FREEZE && is_held(map, column, row, 0, 1) &&
           is_held(map, column, row, -1, 0) && is_held(map, column, row, 1, 0);
}

bool ice_is_pool_bottom(const Map *map, int32_t column, int32_t row) {
    return map_tile(map, column, row - 1) == TILE_FREEZE && has_teleporter(map, column, row);
}

// From -1 to 1, and the same all over one square of a grid.
static float noise_of_square(float x, float y) {
    return contour_noise((Vec2){(float)floor_to_int(x), (float)floor_to_int(y)});
}

// A few, scattered.
static Colour add_snowflake(const MarkArea *area, Colour fill, Vec2 in_tile) {
    const float roll = noise_of_square(area->corner.x, area->corner.y);
    if (roll < 0.72F || !area->own.inside[1][1]) {
        return fill;
    }
    const Vec2 at = {(in_tile.x - 16) * 1.25F, (in_tile.y - 18) * 1.25F};
    const Image *sheet = &area->painter->materials[MATERIAL_TILE_ICONS];
    return colour_over(colour_fade(tile_icon_sample(sheet, TILE_ICON_SNOWFLAKE, at), 0.7F), fill);
}

static Colour add_floe(const MarkArea *area, Colour water, Vec2 world, float down) {
    const float roll = noise_of_square(world.x / FLOE_PITCH, area->corner.y);
    const float from_end = 15 + 7 * roll - distance_to_lines(world.x, FLOE_PITCH);
    const float keel = 12 + 3 * roll + 2.5F * contour_noise((Vec2){world.x / 7, 0});
    const float inside = fminf(fminf(down, keel - down), from_end - 0.55F * fabsf(down - 4));
    const Colour floe = mark_area_layer(area, FROST, colour_rgb(0xB5E2FA), down - 5.5F);
    return mark_area_layer(area, mark_area_layer(area, water, ICE_EDGE, inside), floe, inside - 1);
}

static Colour shade_water(const MarkArea *area, Vec2 in_tile, Vec2 world) {
    if (area->with_walls.inside[0][1] || !area->with_walls.inside[1][1]) {
        const float ripple = 1.1F - distance_to_lines(world.y + 2 * sinf(world.x / 9), 21) +
                             2 * fminf(contour_noise((Vec2){world.x / 26, world.y / 12}) - 0.2F, 0);
        return add_snowflake(area, mark_area_layer(area, WATER, SHALLOW_WATER, ripple), in_tile);
    }
    const float down = in_tile.y - 2.5F - 1.5F * sinf(world.x * FULL_TURN / TILE_SIZE);
    Colour water =
        colour_mix(SHALLOW_WATER, WATER,
                   shading_coverage(area->painter, in_tile.y - 18 - 3 * sinf(world.x / 15)));
    water = mark_area_edged(area, add_snowflake(area, water, in_tile), FROST, 2.6F, down);
    return area->is_wall ? water : add_floe(area, water, world, in_tile.y);
}

// Dark, with currents in the teleporter's colour.
Colour ice_shade_pool_bottom(const MarkArea *area, Vec2 in_tile, float depth) {
    (void)depth;
    if (!area->with_walls.inside[1][1]) {
        return (Colour){0};
    }
    const Vec2 world = vec2_add(area->corner, in_tile);
    const float wave = 2.5F * sinf(world.x * FULL_TURN / FLOE_PITCH);
    const float down = area->own.inside[0][1] ? TILE_SIZE : in_tile.y + wave;
    const Colour water = colour_mix(WATER, DEEP_WATER, shading_coverage(area->painter, down - 3));
    const float current = 1.2F - distance_to_lines(in_tile.y + wave - 7, 11) +
                          3 * fminf(contour_noise((Vec2){world.x / 22, world.y / 11}), 0);
    return mark_area_layer(area, water, colour_fade(lighten(area->colour, 0.3F), 0.7F), current);
}

// Triangles of slightly different tones.
static Colour add_facets(Colour fill, Vec2 world, float size, float contrast) {
    const float u = (world.x + 0.45F * world.y) / size;
    const float v = (world.y - 0.3F * world.x) / (1.3F * size);
    const float half = fraction(u) > fraction(v) ? 40 : 0;
    return lighten(fill, contrast * (1 + noise_of_square(u + half, v)));
}

static Colour shade_icicles(const MarkArea *area, Vec2 in_tile, Vec2 world) {
    const float length = 8 + 6 * noise_of_square(world.x / ICICLE_PITCH, area->corner.y);
    const bool is_at_end = (in_tile.x < ICICLE_PITCH && !area->with_walls.inside[0][0]) ||
                           (in_tile.x > TILE_SIZE - ICICLE_PITCH && !area->with_walls.inside[0][2]);
    const float inside = 3.6F * (1 - in_tile.y / length) - distance_to_lines(world.x, ICICLE_PITCH);
    return is_at_end ? (Colour){0} : mark_area_edged(area, FROST, ICE_EDGE, 0.8F, inside);
}

static Colour shade_clear_ice(const MarkArea *area, Vec2 in_tile, Vec2 world, float depth) {
    if (depth < -1) {
        return (Colour){0};
    }
    const float glint = 2.2F - distance_to_lines(world.x + world.y, GLINT_PITCH);
    const float rime = 4.5F + 2 * contour_noise(vec2_scale(world, 1 / 7.0F));
    Colour ice = add_snowflake(area, add_facets(ICE, world, 30, 0.17F), in_tile);
    ice = mark_area_layer(area, ice, colour_fade(FROST, 0.35F), glint);
    ice = mark_area_layer(area, ice, FROST, rime - depth);
    return mark_area_edged(area, ice, ICE_EDGE, 1.6F, depth);
}

static Colour shade_crystal(const MarkArea *area, Vec2 world, float depth) {
    const float teeth = 3 + 1.1F * distance_to_lines(world.x + world.y, 16);
    Colour ice = add_facets(colour_fade(area->colour, 0.88F), world, 15, 0.16F);
    ice = mark_area_layer(area, ice, colour_rgb(0xB9C0FF), teeth - depth);
    return mark_area_edged(area, ice, area->colour, 1.6F, depth);
}

static Colour shade_slush(const MarkArea *area, Vec2 world, float depth) {
    const Vec2 off = {distance_to_lines(world.x + world.y, 16),
                      distance_to_lines(world.x - world.y, 16)};
    const float lumps = 3.5F + 3.5F * fabsf(sinf((world.x + world.y) * HALF_TURN / 16));
    const Colour slush = mark_area_layer(area, colour_fade(area->colour, 0.55F), FROST,
                                         fmaxf(2.4F - vec2_length(off), lumps - depth));
    return mark_area_edged(area, slush, area->colour, 1.2F, depth);
}

Colour ice_shade(const MarkArea *area, Vec2 in_tile, float depth) {
    const Vec2 world = vec2_add(area->corner, in_tile);
    if (area->is_switched) {
        return mark_area_edged(area, colour_fade(area->colour, 0.1F),
                               colour_fade(lighten(area->colour, 0.4F), 0.7F), 1.4F, depth);
    }
    if (area->style->family != FAMILY_ICE) {
        return (area->style->family == FAMILY_CRYSTAL ? shade_crystal : shade_slush)(area, world,
                                                                                     depth);
    }
    if (area->is_water) {
        return area->with_walls.inside[1][1] ? shade_water(area, in_tile, world) : (Colour){0};
    }
    const Colour ice = shade_clear_ice(area, in_tile, world, depth);
    return area->own.inside[0][1] && !area->with_walls.inside[1][1]
               ? colour_over(ice, shade_icicles(area, in_tile, world))
               : ice;
}
