#include "client/view/map/cave_backdrop.h"

#include "client/view/map/contour.h"

// In world units.
#define MOUTH_ROUGHNESS 14.0F
#define SHADOW_ROUGHNESS 8.0F
#define MOUTH_RIM 9.0F
#define SHADOW_WIDTH 30.0F // along the cave's floor, walls and ceiling

enum { SHADOW_SEARCH_RADIUS = 2 }; // tiles

typedef struct {
    const TerrainPainter *painter;
    Vec2 corner;                   // of the tile, in the world
    TileCorners depth, from_walls; // into the cave, and from the nearest wall
    bool near_mouth, near_walls;
} CaveTile;

static Colour shade_cave(const void *context, Vec2 in_tile) {
    const CaveTile *tile = context;
    const TerrainPainter *painter = tile->painter;
    const Theme *theme = painter->theme;
    const Vec2 world = vec2_add(tile->corner, in_tile);
    const float depth = tile->near_mouth ? tile_corners_blend(&tile->depth, in_tile) : INFINITY;
    const float coverage = shading_coverage(painter, depth);
    if (coverage == 0) {
        return (Colour){0};
    }
    Colour colour = colour_over(shading_sample(painter, MATERIAL_WALL, world), theme->back_wall);
    if (tile->near_walls) {
        const float shadow = SHADOW_WIDTH - tile_corners_blend(&tile->from_walls, in_tile);
        colour = colour_mix(colour, theme->rock[THEME_ROCK_TONES - 1],
                            0.2F * shading_coverage(painter, shadow));
    }
    if (tile->near_mouth) {
        colour = colour_mix(colour, theme->sky[THEME_SKY_STOPS - 1],
                            0.16F * shading_coverage(painter, MOUTH_RIM - depth));
    }
    return colour_fade(colour, coverage);
}

// Without roughness the terrain is masonry, and so the back wall ends on whole tiles.
static TileCorners mouth_depths(const TerrainPainter *painter, int32_t column, int32_t row) {
    TileCorners depths;
    for (int32_t i = 0; i < COUNT_OF(depths.at); i++) {
        depths.at[i] = cave_mask_depth(painter->caves, column + i % 2, row + i / 2);
    }
    if (painter->theme->roughness > 0) {
        return depths;
    }
    const Vec2 middle = {TILE_SIZE / 2.0F, TILE_SIZE / 2.0F};
    const float depth = tile_corners_blend(&depths, middle) > 0 ? TILE_SIZE : -TILE_SIZE;
    return (TileCorners){{depth, depth, depth, depth}};
}

void cave_backdrop_paint(const TerrainPainter *painter, int32_t column, int32_t row, PixelRect area,
                         Image *image) {
    // A wall beside open space has it behind too, to show at its round corners and ragged edges.
    const Contour open = contour_around(painter->map, column, row, is_not_wall);
    if (contour_is_empty(&open)) {
        return;
    }
    CaveTile tile = {
        .painter = painter,
        .corner = {(float)(column * TILE_SIZE), (float)(row * TILE_SIZE)},
        .from_walls = contour_distances(painter->map, column, row, is_wall, SHADOW_SEARCH_RADIUS)};
    tile.depth = mouth_depths(painter, column, row);
    const TileCorners noise = contour_corner_noise(column, row);
    const float pixel = 1 / painter->scale;
    bool is_visible = false;
    for (int32_t i = 0; i < COUNT_OF(noise.at); i++) {
        const float rough = painter->theme->roughness * noise.at[i];
        tile.depth.at[i] += MOUTH_ROUGHNESS * rough;
        tile.from_walls.at[i] += SHADOW_ROUGHNESS * rough;
        is_visible |= tile.depth.at[i] > -pixel;
        tile.near_mouth |= tile.depth.at[i] < MOUTH_RIM + pixel;
        tile.near_walls |= tile.from_walls.at[i] < SHADOW_WIDTH + pixel;
    }
    if (is_visible) {
        shade_tile(painter, column, row, shade_cave, &tile, area, image);
    }
}
