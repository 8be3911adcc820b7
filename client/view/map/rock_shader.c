#include "client/view/map/rock_shader.h"

#include "client/view/map/contour.h"
#include "client/view/map/race_tiles.h"

// In world units.
#define CORNER_RADIUS 11.0F
#define METAL_CORNER 6.0F
#define EDGE_WIDTH 2.2F
#define RIM_WIDTH 7.0F
#define TONE_DEPTH 34.0F // of each tone of rock
#define STRATUM_HEIGHT 38.0F

#define METAL_EDGE 0x262C3F

enum { DEPTH_SEARCH_RADIUS = 5 }; // tiles

static const float STRATA_SHARES[] = {0,     0.6F, 0.2F, 0.2F, 1,    0.45F, 0,     0,
                                      0.75F, 0.3F, 0.6F, 0.6F, 0.1F, 0.9F,  0.35F, 0.1F};

// What all the pixels of one tile share.
typedef struct {
    const TerrainPainter *painter;
    Vec2 corner; // in the world
    Contour walls, metal;
    bool has_metal;
    TileCorners depths; // the distance to open air
    TileCorners strata; // the height among the strata, which dip and rise
    TileCorners noise;
    bool floors[3]; // whether the tile to the left, this one and the one to the right are floors
} WallTile;

static bool is_metal(const Map *map, int32_t column, int32_t row) {
    return map_tile(map, column, row) == TILE_UNHOOKABLE;
}

static float strata_height(int32_t column, int32_t row) {
    const Vec2 point = {(float)column, (float)row};
    return TILE_SIZE * (point.y + 1.6F * sinf(point.x / 8.3F + point.y / 19) +
                        0.9F * contour_noise((Vec2){point.x / 6, point.y / 4.5F}));
}

static bool init_wall_tile(WallTile *tile, int32_t column, int32_t row) {
    const Map *map = tile->painter->map;
    tile->walls = contour_around(map, column, row, is_wall);
    if (contour_is_empty(&tile->walls)) {
        return false;
    }
    tile->metal = contour_around(map, column, row, is_metal);
    tile->has_metal = !contour_is_empty(&tile->metal);
    tile->depths = contour_distances(map, column, row, is_not_wall, DEPTH_SEARCH_RADIUS);
    tile->noise = contour_corner_noise(column, row);
    for (int32_t i = 0; i < COUNT_OF(tile->strata.at); i++) {
        tile->strata.at[i] = strata_height(column + i % 2, row + i / 2);
    }
    for (int32_t i = 0; i < 3; i++) {
        tile->floors[i] = map_tile(map, column + i - 1, row) == TILE_SOLID &&
                          race_tiles_is_clear(tile->painter, column + i - 1, row - 1);
    }
    return true;
}

// Each stratum has its own share of the theme's colour for them, under a thin dark seam.
static Colour add_strata(const WallTile *tile, Vec2 in_tile, float rough, Colour rock) {
    const TerrainPainter *painter = tile->painter;
    const float height = tile_corners_blend(&tile->strata, in_tile) + 3 * rough;
    const int32_t stratum = round_to_int(height / STRATUM_HEIGHT);
    const float past_seam = height - (float)stratum * STRATUM_HEIGHT;
    const float share = lerp(STRATA_SHARES[(uint32_t)(stratum - 1) % COUNT_OF(STRATA_SHARES)],
                             STRATA_SHARES[(uint32_t)stratum % COUNT_OF(STRATA_SHARES)],
                             shading_coverage(painter, past_seam));
    const Colour strata = painter->theme->strata;
    const float opacity = (float)strata.alpha / 255;
    const float seam = shading_coverage(painter, 2.4F * rough + 0.4F - fabsf(past_seam));
    rock = colour_mix(rock, (Colour){strata.red, strata.green, strata.blue, 255}, share * opacity);
    return seam > 0 ? colour_over(colour_fade(painter->theme->edge, seam * opacity), rock) : rock;
}

// Darker in wavy steps away from the surface, with the pattern fading as it goes.
static Colour rock_colour(const WallTile *tile, Vec2 in_tile, Vec2 world) {
    const Theme *theme = tile->painter->theme;
    const float rough = tile_corners_blend(&tile->noise, in_tile);
    const float depth = tile_corners_blend(&tile->depths, in_tile) + 9 * theme->roughness * rough;
    const int32_t steps = round_to_int((depth + 8) / TONE_DEPTH);
    const int32_t tone = CLAMP(steps, 1, THEME_ROCK_TONES - 1);
    const float deeper = shading_coverage(tile->painter, depth + 8 - (float)tone * TONE_DEPTH);
    const Colour pattern = colour_fade(shading_sample(tile->painter, MATERIAL_ROCK, world),
                                       1 - 0.17F * ((float)tone - 1 + deeper));
    const Colour rock = colour_mix(theme->rock[tone - 1], theme->rock[tone], deeper);
    return colour_over(pattern,
                       theme->strata.alpha == 0 ? rock : add_strata(tile, in_tile, rough, rock));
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
        const float rough = theme->roughness * contour_noise(vec2_scale(world, 1 / 9.0F));
        depth += 2.2F * rough * saturate((distance_to_floor(&tile->walls, in_tile) - 5) / 10);
        const float rim =
            RIM_WIDTH + 3.5F * theme->roughness * contour_noise(vec2_scale(world, 1 / 13.0F));
        colour = colour_mix(theme->rim, colour, shading_coverage(tile->painter, depth - rim));
    }
    const Colour cap = cap_colour(tile, in_tile, world);
    colour = colour_over(cap, colour);
    const float on_edge = 1 - shading_coverage(tile->painter, depth - EDGE_WIDTH);
    colour = colour_over(colour_fade(theme->edge, on_edge), colour);
    return colour_fade(colour, shading_coverage(tile->painter, depth));
}

static Colour shade_deep_rock(const void *context, Vec2 in_tile) {
    const WallTile *tile = context;
    return rock_colour(tile, in_tile, vec2_add(tile->corner, in_tile));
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
    if (!init_wall_tile(&tile, column, row)) {
        return;
    }
    const Contour open = contour_around(painter->map, column, row, is_not_wall);
    if (contour_is_empty(&open) && !tile.has_metal) {
        shade_tile(painter, column, row, shade_deep_rock, &tile, area, image);
    } else {
        shade_tile(painter, column, row, shade_wall, &tile, area, image);
    }
}
