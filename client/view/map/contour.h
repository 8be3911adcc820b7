// Smooth outlines for shapes made of tiles.
#pragma once

#include "client/platform/graphics/geometry.h"
#include "shared/map/map.h"

#define HALF_TILE (TILE_SIZE / 2.0F)

// Which of a tile and its eight neighbours belong to a shape: [row][column], the tile in the
// middle.
typedef struct {
    bool inside[3][3];
} Contour;

typedef enum { CORNER_ROUND, CORNER_CUT } CornerStyle;

typedef bool TileTest(const Map *map, int32_t column, int32_t row);

// A value at each corner of a tile, row by row.
typedef struct {
    float at[4];
} TileCorners;

static inline float tile_corners_blend(const TileCorners *corners, Vec2 in_tile) {
    const Vec2 t = vec2_scale(in_tile, 1.0F / TILE_SIZE);
    return lerp(lerp(corners->at[0], corners->at[1], t.x),
                lerp(corners->at[2], corners->at[3], t.x), t.y);
}

// The distance in units from each corner to the nearest tile of a shape, up to `radius` tiles.
TileCorners contour_distances(const Map *map, int32_t column, int32_t row, TileTest *belongs,
                              int32_t radius);

Contour contour_around(const Map *map, int32_t column, int32_t row, TileTest *belongs);
bool contour_is_empty(const Contour *contour);

// A signed distance field: how far inside the shape a point of the middle tile is, in units:
// negative outside, and at most half a tile either way. Outer corners are trimmed by `radius`, and
// inner ones filled by half of it.
float contour_depth(const Contour *contour, Vec2 in_tile, CornerStyle style, float radius);

// Random values from -1 to 1. Blended, they are value noise that costs little for each pixel.
TileCorners contour_corner_noise(int32_t column, int32_t row);

// Value noise from -1 to 1, which changes over about one unit of `point`.
float contour_noise(Vec2 point);
