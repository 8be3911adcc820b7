#include "client/view/map/rock_shader.h"

#include "client/view/map/contour.h"

// In world units.
#define CORNER_RADIUS 11.0F
#define METAL_CORNER 6.0F
#define EDGE_WIDTH 2.2F
#define RIM_WIDTH 7.0F
#define TONE_DEPTH 34.0F // of each tone of rock

#define METAL_EDGE 0x262C3F

enum { DEPTH_REACH = 5 }; // tiles

// What all the pixels of one tile share.
typedef struct {
    const TerrainPainter *painter;
    Vec2 corner; // in the world
    Contour walls, metal;
    bool has_metal;
    float depths[2][2]; // the distance from each corner to open air
    bool floors[3]; // whether the tile to the left, this one and the one to the right are floors
} Site;

static bool is_metal(const Map *map, int32_t column, int32_t row) {
    return map_tile(map, column, row) == TILE_UNHOOKABLE;
}

static float corner_depth(const Map *map, int32_t column, int32_t row) {
    int32_t nearest = DEPTH_REACH * DEPTH_REACH;
    for (int32_t y = -DEPTH_REACH; y < DEPTH_REACH; y++) {
        for (int32_t x = -DEPTH_REACH; x < DEPTH_REACH; x++) {
            const int32_t across = x < 0 ? x + 1 : x;
            const int32_t down = y < 0 ? y + 1 : y;
            const int32_t squared = across * across + down * down;
            if (squared < nearest && !is_wall(map, column + x, row + y)) {
                nearest = squared;
            }
        }
    }
    return sqrtf((float)nearest) * TILE_SIZE;
}

static bool survey_wall(Site *site, int32_t column, int32_t row) {
    const Map *map = site->painter->map;
    site->walls = contour_around(map, column, row, is_wall);
    if (contour_is_empty(&site->walls)) {
        return false;
    }
    site->metal = contour_around(map, column, row, is_metal);
    site->has_metal = !contour_is_empty(&site->metal);
    for (int32_t i = 0; i < 4; i++) {
        site->depths[i / 2][i % 2] = corner_depth(map, column + i % 2, row + i / 2);
    }
    for (int32_t i = 0; i < 3; i++) {
        site->floors[i] = map_tile(map, column + i - 1, row) == TILE_SOLID &&
                          map_tile(map, column + i - 1, row - 1) == TILE_AIR;
    }
    return true;
}

// Darker in wavy steps away from the surface, with the pattern fading as it goes.
static Colour rock_colour(const Site *site, Vec2 in_tile, Vec2 world) {
    const Theme *theme = site->painter->theme;
    const Vec2 share = vec2_scale(in_tile, 1.0F / TILE_SIZE);
    const float depth = lerp(lerp(site->depths[0][0], site->depths[0][1], share.x),
                             lerp(site->depths[1][0], site->depths[1][1], share.x), share.y) +
                        9 * contour_noise(vec2_scale(world, 1 / 27.0F));
    const int32_t steps = round_to_int((depth + 8) / TONE_DEPTH);
    const int32_t tone = CLAMP(steps, 1, THEME_ROCK_TONES - 1);
    const float deeper = shading_coverage(site->painter, depth + 8 - (float)tone * TONE_DEPTH);
    const Colour pattern = colour_fade(shading_sample(site->painter, MATERIAL_ROCK, world),
                                       1 - 0.22F * ((float)tone - 1 + deeper));
    return colour_over(pattern, colour_mix(theme->rock[tone - 1], theme->rock[tone], deeper));
}

// Where a floor runs into a wall, the cap ends in a round tip inside the wall.
static Colour cap_colour(const Site *site, Vec2 in_tile, Vec2 world) {
    const bool left = in_tile.x < TILE_SIZE / 2.0F;
    if (!site->floors[1] && (!site->floors[left ? 0 : 2] || !site->walls.inside[1][1])) {
        return (Colour){0};
    }
    const float beyond = site->floors[1] ? 0 : left ? in_tile.x : TILE_SIZE - in_tile.x;
    const float taper = beyond * beyond / 5;
    if (in_tile.y + taper >= site->painter->theme->materials[MATERIAL_CAP].size.y) {
        return (Colour){0};
    }
    const Colour cap =
        shading_sample(site->painter, MATERIAL_CAP, (Vec2){world.x, in_tile.y + taper});
    return colour_fade(cap, shading_coverage(site->painter, in_tile.y + 1 - taper * 0.6F));
}

static float distance_to_floor(const Contour *walls, Vec2 in_tile) {
    const float across[3] = {in_tile.x, 0, TILE_SIZE - in_tile.x};
    const float down[2] = {in_tile.y, TILE_SIZE - in_tile.y};
    float nearest = TILE_SIZE;
    for (int32_t row = 0; row < 2; row++) {
        for (int32_t column = 0; column < 3; column++) {
            if (!walls->inside[row][column] && walls->inside[row + 1][column]) {
                nearest = MIN(nearest, across[column] + down[row]);
            }
        }
    }
    return nearest;
}

static Colour shade_rock(const Site *site, Vec2 in_tile, Vec2 world) {
    const Theme *theme = site->painter->theme;
    float depth = contour_depth(&site->walls, in_tile, CORNER_ROUND, CORNER_RADIUS);
    if (depth < -4) {
        return (Colour){0};
    }
    Colour colour = rock_colour(site, in_tile, world);
    if (depth < TILE_SIZE / 2.0F - 1) {
        // Walking lines stay dead straight; everything else is ragged.
        const float rough = contour_noise(vec2_scale(world, 1 / 9.0F));
        depth += 2.2F * rough * saturate((distance_to_floor(&site->walls, in_tile) - 5) / 10);
        const float rim = RIM_WIDTH + 3.5F * contour_noise(vec2_scale(world, 1 / 13.0F));
        colour = colour_mix(theme->rim, colour, shading_coverage(site->painter, depth - rim));
    }
    const Colour cap = cap_colour(site, in_tile, world);
    colour = colour_over(cap, colour);
    const float on_edge = 1 - shading_coverage(site->painter, depth - EDGE_WIDTH);
    colour = colour_over(colour_fade(theme->edge, on_edge), colour);
    return colour_fade(colour, shading_coverage(site->painter, depth));
}

static Colour shade_wall(const void *context, Vec2 in_tile) {
    const Site *site = context;
    const Vec2 world = vec2_add(site->corner, in_tile);
    if (!site->has_metal) {
        return shade_rock(site, in_tile, world);
    }
    const float depth = contour_depth(&site->metal, in_tile, CORNER_CUT, METAL_CORNER);
    const Colour plate =
        colour_mix(colour_rgb(METAL_EDGE), shading_sample(site->painter, MATERIAL_METAL, world),
                   shading_coverage(site->painter, depth - EDGE_WIDTH));
    // Rock shows behind metal only where that is set into it, not at its open faces.
    const bool open_face = !site->walls.inside[1][1] ||
                           (site->metal.inside[1][1] &&
                            contour_depth(&site->walls, in_tile, CORNER_CUT, METAL_CORNER) < 1);
    const Colour behind = open_face && depth > -4 ? (Colour){0} : shade_rock(site, in_tile, world);
    return colour_over(colour_fade(plate, shading_coverage(site->painter, depth)), behind);
}

void rock_shader_paint(const TerrainPainter *painter, int32_t column, int32_t row, PixelRect area,
                       Image *image) {
    Site site = {.painter = painter,
                 .corner = {(float)(column * TILE_SIZE), (float)(row * TILE_SIZE)}};
    if (survey_wall(&site, column, row)) {
        shade_tile(painter, column, row, shade_wall, &site, area, image);
    }
}
