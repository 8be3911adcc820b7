#include "client/view/map/contour.h"

#define DIAGONAL 0.7071F // the cosine of 45 degrees

static float corner_distance(const Map *map, int32_t column, int32_t row, TileTest *belongs,
                             int32_t radius) {
    int32_t nearest = radius * radius;
    for (int32_t y = -radius; y < radius; y++) {
        for (int32_t x = -radius; x < radius; x++) {
            const int32_t across = x < 0 ? x + 1 : x;
            const int32_t down = y < 0 ? y + 1 : y;
            const int32_t squared = across * across + down * down;
            if (squared < nearest && belongs(map, column + x, row + y)) {
                nearest = squared;
            }
        }
    }
    return sqrtf((float)nearest) * TILE_SIZE;
}

TileCorners contour_distances(const Map *map, int32_t column, int32_t row, TileTest *belongs,
                              int32_t radius) {
    TileCorners distances;
    for (int32_t i = 0; i < COUNT_OF(distances.at); i++) {
        distances.at[i] = corner_distance(map, column + i % 2, row + i / 2, belongs, radius);
    }
    return distances;
}

Contour contour_around(const Map *map, int32_t column, int32_t row, TileTest *belongs) {
    Contour contour;
    for (int32_t y = 0; y < 3; y++) {
        for (int32_t x = 0; x < 3; x++) {
            contour.inside[y][x] = belongs(map, column + x - 1, row + y - 1);
        }
    }
    return contour;
}

bool contour_is_empty(const Contour *contour) {
    for (int32_t i = 0; i < 9; i++) {
        if (contour->inside[i / 3][i % 3]) {
            return false;
        }
    }
    return true;
}

// The distance to two edges that meet in a corner, each `gap` away.
static float from_corner(Vec2 gap, CornerStyle style, float radius) {
    const float nearest = MIN(gap.x, gap.y);
    if (style == CORNER_CUT) {
        const float diagonal = (gap.x + gap.y - radius) * DIAGONAL;
        return MIN(nearest, diagonal);
    }
    if (gap.x >= radius || gap.y >= radius) {
        return nearest;
    }
    return radius - vec2_length((Vec2){radius - gap.x, radius - gap.y});
}

// The distance to a neighbour `across` away, whose corner, `along` away, is trimmed.
static float to_trimmed(float across, float along, CornerStyle style, float trim) {
    if (along >= trim) {
        return across;
    }
    const Vec2 gap = {across + trim, trim - along};
    return style == CORNER_CUT ? fmaxf(across, (across + gap.y) * DIAGONAL)
                               : vec2_length(gap) - trim;
}

// Only the three neighbours at the nearest corner can be within half a tile.
float contour_depth(const Contour *contour, Vec2 in_tile, CornerStyle style, float radius) {
    const int32_t column = in_tile.x < HALF_TILE ? 0 : 2;
    const int32_t row = in_tile.y < HALF_TILE ? 0 : 2;
    const Vec2 gap = {HALF_TILE - fabsf(in_tile.x - HALF_TILE),
                      HALF_TILE - fabsf(in_tile.y - HALF_TILE)};
    const bool inside = contour->inside[1][1];
    const bool edge_beside = contour->inside[1][column] != inside;
    const bool edge_level = contour->inside[row][1] != inside;
    const bool edge_diagonal = contour->inside[row][column] != inside;
    const float own_trim = inside ? radius : radius / 2;
    const float other_trim = inside ? radius / 2 : radius;

    float distance = HALF_TILE;
    // Tiles that touch only at a corner let nothing through, so they are drawn joined.
    if (edge_beside && edge_level && (edge_diagonal || !inside)) {
        distance = from_corner(gap, style, own_trim);
    } else if (edge_beside || edge_level) {
        const float trim = edge_diagonal ? 0 : other_trim;
        const float beside = edge_beside ? to_trimmed(gap.x, gap.y, style, trim) : HALF_TILE;
        const float level = edge_level ? to_trimmed(gap.y, gap.x, style, trim) : HALF_TILE;
        distance = MIN(beside, level);
    } else if (edge_diagonal) {
        distance = to_trimmed(gap.x, -gap.y, style, other_trim);
    }
    distance = MIN(distance, HALF_TILE);
    return inside ? distance : -distance;
}

static float lattice(int32_t x, int32_t y) {
    uint32_t bits = (uint32_t)x * 0x9E3779B1U + (uint32_t)y * 0x85EBCA77U;
    bits = (bits ^ bits >> 15) * 0x2C1B3C6DU;
    return (float)(bits >> 16) / 32768 - 1;
}

TileCorners contour_corner_noise(int32_t column, int32_t row) {
    return (TileCorners){{lattice(column, row), lattice(column + 1, row), lattice(column, row + 1),
                          lattice(column + 1, row + 1)}};
}

float contour_noise(Vec2 point) {
    const int32_t x = floor_to_int(point.x);
    const int32_t y = floor_to_int(point.y);
    const float across = point.x - (float)x;
    return lerp(lerp(lattice(x, y), lattice(x + 1, y), across),
                lerp(lattice(x, y + 1), lattice(x + 1, y + 1), across), point.y - (float)y);
}
