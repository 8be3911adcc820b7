#include "client/view/map/rock_shader.h"

#include "client/view/map/contour.h"

// In world units.
#define CORNER_RADIUS 11.0F
#define METAL_CORNER 6.0F
#define EDGE_WIDTH 2.2F
#define RIM_WIDTH 7.0F
#define TONE_DEPTH 34.0F // of each tone of rock

#define METAL_EDGE 0x262C3F

enum { DEPTH_SEARCH_RADIUS = 5 }; // tiles

// What all the pixels of one tile share.
typedef struct {
    const TerrainPainter *painter;
    Vec2 corner; // in the world
    Contour walls, metal;
    bool has_metal;
    float depths[2][2]; // the distance from each corner to open air
    bool floors[3]; // whether the tile to the left, this one and the one to the right are floors
} WallTile;

static bool is_metal(const Map *map, int32_t column, int32_t row) {
    return map_tile(map, column, row) == TILE_UNHOOKABLE;
}

static float corner_depth(const Map *map, int32_t column, int32_t row) {
    int32_t nearest = DEPTH_SEARCH_RADIUS * DEPTH_SEARCH_RADIUS;
    for (int32_t y = -DEPTH_SEARCH_RADIUS; y < DEPTH_SEARCH_RADIUS; y++) {
        for (int32_t x = -DEPTH_SEARCH_RADIUS; x < DEPTH_SEARCH_RADIUS; x++) {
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

static bool init_wall_tile(WallTile *tile, int32_t column, int32_t row) {
    const Map *map = tile->painter->map;
    tile->walls = contour_around(map, column, row, is_wall);
    if (contour_is_empty(&tile->walls)) {
        return false;
    }
    tile->metal = contour_around(map, column, row, is_metal);
    tile->has_metal = !contour_is_empty(&tile->metal);
    for (int32_t i = 0; i < 4; i++) {
        tile->depths[i / 2][i % 2] = corner_depth(map, column + i % 2, row + i / 2);
    }
    for (int32_t i = 0; i < 3; i++) {
        tile->floors[i] = map_tile(map, column + i - 1, row) == TILE_SOLID &&
                          map_tile(map, column + i - 1, row - 1) == TILE_AIR;
    }
    return true;
}

// Darker in wavy steps away from the surface, with the pattern fading as it goes.
static Colour rock_colour(const WallTile *tile, Vec2 in_tile, Vec2 world) {
    const Theme *theme = tile->painter->theme;
    const Vec2 t = vec2_scale(in_tile, 1.0F / TILE_SIZE);
    const float depth = lerp(lerp(tile->depths[0][0], tile->depths[0][1], t.x),
                             lerp(tile->depths[1][0], tile->depths[1][1], t.x), t.y) +
                        9 * contour_noise(vec2_scale(world, 1 / 27.0F));
    const int32_t steps = round_to_int((depth + 8) / TONE_DEPTH);
    const int32_t tone = CLAMP(steps, 1, THEME_ROCK_TONES - 1);
    const float deeper = shading_coverage(tile->painter, depth + 8 - (float)tone * TONE_DEPTH);
    const Colour pattern = colour_fade(shading_sample(tile->painter, MATERIAL_ROCK, world),
                                       1 - 0.22F * ((float)tone - 1 + deeper));
    return colour_over(pattern, colour_mix(theme->rock[tone - 1], theme->rock[tone], deeper));
}

// Where a floor runs into a wall, the cap ends in a round tip inside the wall.
static Colour cap_colour(const WallTile *tile, Vec2 in_tile, Vec2 world) {
    const bool left = in_tile.x < TILE_SIZE / 2.0F;
    if (!tile->floors[1] && (!tile->floors[left ? 0 : 2] || !tile->walls.inside[1][1])) {
        return (Colour){0};
    }
    const float beyond = tile->floors[1] ? 0 : left ? in_tile.x : TILE_SIZE - in_tile.x;
    const float taper = beyond * beyond / 5;
    if (in_tile.y + taper >= tile->painter->theme->materials[MATERIAL_CAP].size.y) {
        return (Colour){0};
    }
    const Colour cap =
        shading_sample(tile->painter, MATERIAL_CAP, (Vec2){world.x, in_tile.y + taper});
    return colour_fade(cap, shading_coverage(tile->painter, in_tile.y + 1 - taper * 0.6F));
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

static Colour shade_rock(const WallTile *tile, Vec2 in_tile, Vec2 world) {
    const Theme *theme = tile->painter->theme;
    float depth = contour_depth(&tile->walls, in_tile, CORNER_ROUND, CORNER_RADIUS);
    if (depth < -4) {
        return (Colour){0};
    }
    Colour colour = rock_colour(tile, in_tile, world);
    if (depth < TILE_SIZE / 2.0F - 1) {
        // Floors stay straight; other edges are roughened with noise.
        const float rough = contour_noise(vec2_scale(world, 1 / 9.0F));
        depth += 2.2F * rough * saturate((distance_to_floor(&tile->walls, in_tile) - 5) / 10);
        const float rim = RIM_WIDTH + 3.5F * contour_noise(vec2_scale(world, 1 / 13.0F));
        colour = colour_mix(theme->rim, colour, shading_coverage(tile->painter, depth - rim));
    }
    const Colour cap = cap_colour(tile, in_tile, world);
    colour = colour_over(cap, colour);
    const float on_edge = 1 - shading_coverage(tile->painter, depth - EDGE_WIDTH);
    colour = colour_over(colour_fade(theme->edge, on_edge), colour);
    return colour_fade(colour, shading_coverage(tile->painter, depth));
}

static Colour shade_wall(const void *context, Vec2 in_tile) {
    const WallTile *tile = context;
    const Vec2 world = vec2_add(tile->corner, in_tile);
    if (!tile->has_metal) {
        return shade_rock(tile, in_tile, world);
    }
    const float depth = contour_depth(&tile->metal, in_tile, CORNER_CUT, METAL_CORNER);
    const Colour metal =
        colour_mix(colour_rgb(METAL_EDGE), shading_sample(tile->painter, MATERIAL_METAL, world),
                   shading_coverage(tile->painter, depth - EDGE_WIDTH));
    // Rock shows behind metal only where that is set into it, not at its open faces.
    const bool open_face = !tile->walls.inside[1][1] ||
                           (tile->metal.inside[1][1] &&
                            contour_depth(&tile->walls, in_tile, CORNER_CUT, METAL_CORNER) < 1);
    const Colour behind = open_face && depth > -4 ? (Colour){0} : shade_rock(tile, in_tile, world);
    return colour_over(colour_fade(metal, shading_coverage(tile->painter, depth)), behind);
}

void rock_shader_paint(const TerrainPainter *painter, int32_t column, int32_t row, PixelRect area,
                       Image *image) {
    WallTile tile = {.painter = painter,
                     .corner = {(float)(column * TILE_SIZE), (float)(row * TILE_SIZE)}};
    if (init_wall_tile(&tile, column, row)) {
        shade_tile(painter, column, row, shade_wall, &tile, area, image);
    }
}
