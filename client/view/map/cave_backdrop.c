#include "client/view/map/cave_backdrop.h"

#include "client/view/map/contour.h"

enum { MAX_HEIGHT = 5, MIN_WIDTH = 6 }; // tiles

// A mouth is an arch, so that the back wall is not mistaken for a pillar. In world units.
#define MOUTH_INSET 12.0F
#define MOUTH_BULGE 0.3F // of the mouth's height

// The open rows of one column.
typedef struct {
    int32_t top, height;
} Gap;

// Where a cave opens to the sky, seen along one row.
typedef struct {
    bool open;
    float x;
    Gap gap;
} Mouth;

typedef struct {
    const TerrainPainter *painter;
    Vec2 corner;     // of the tile, in the world
    Mouth mouths[2]; // left and right
    Contour walls;
} Cave;

// Counting stops just past MAX_HEIGHT.
static Gap gap_through(const Map *map, int32_t column, int32_t row) {
    Gap gap = {row, 1};
    while (gap.height <= MAX_HEIGHT && !is_wall(map, column, gap.top - 1)) {
        gap.top--;
        gap.height++;
    }
    while (gap.height <= MAX_HEIGHT && !is_wall(map, column, gap.top + gap.height)) {
        gap.height++;
    }
    return gap;
}

// Follows the passage sideways, past steps in its floor and ceiling, and returns how many more
// columns it runs. Every row of a column takes the same path, so that they agree.
static int32_t follow_passage(const Map *map, int32_t column, Gap gap, int32_t direction,
                              Mouth *mouth) {
    *mouth = (Mouth){0};
    for (int32_t run = 0; run < MIN_WIDTH; run++, column += direction) {
        int32_t row = gap.top + gap.height - 1;
        while (row >= gap.top && is_wall(map, column + direction, row)) {
            row--;
        }
        if (row < gap.top) {
            return run;
        }
        const Gap next = gap_through(map, column + direction, row);
        if (next.height > MAX_HEIGHT) {
            *mouth = (Mouth){true, (float)((column + (direction > 0)) * TILE_SIZE), gap};
            return run;
        }
        gap = next;
    }
    return MIN_WIDTH;
}

static bool find_cave(Cave *cave, int32_t column, int32_t row) {
    const Map *map = cave->painter->map;
    if (is_wall(map, column, row)) {
        return false;
    }
    const Gap gap = gap_through(map, column, row);
    return gap.height <= MAX_HEIGHT &&
           1 + follow_passage(map, column, gap, -1, &cave->mouths[0]) +
                   follow_passage(map, column, gap, 1, &cave->mouths[1]) >=
               MIN_WIDTH;
}

// How far inside the back wall's edge a point is.
static float depth_past(const Mouth *mouth, float inward, Vec2 world) {
    if (!mouth->open) {
        return INFINITY;
    }
    const float height = (float)(mouth->gap.height * TILE_SIZE);
    const float off_middle =
        2 * saturate((world.y - (float)(mouth->gap.top * TILE_SIZE)) / height) - 1;
    const float arch = height * MOUTH_BULGE * sqrtf(1 - off_middle * off_middle);
    return (world.x - mouth->x) * inward - MOUTH_INSET - arch;
}

static Colour shade_cave(const void *context, Vec2 in_tile) {
    const Cave *cave = context;
    const TerrainPainter *painter = cave->painter;
    const Vec2 world = vec2_add(cave->corner, in_tile);
    const float rough = contour_noise(vec2_scale(world, 1 / 15.0F));
    const float depth =
        fminf(depth_past(&cave->mouths[0], 1, world), depth_past(&cave->mouths[1], -1, world)) +
        4 * rough;
    const float coverage = shading_coverage(painter, depth);
    if (coverage == 0) {
        return (Colour){0};
    }
    const Theme *theme = painter->theme;
    const Colour pattern = shading_sample(painter, MATERIAL_ROCK, vec2_add(world, (Vec2){96, 80}));
    Colour colour = colour_over(colour_fade(pattern, 0.35F), theme->back_wall);
    const float from_walls = -contour_depth(&cave->walls, in_tile, CORNER_ROUND, 14);
    colour = colour_over(
        colour_fade(theme->edge, 0.25F * shading_coverage(painter, 11 + 3 * rough - from_walls)),
        colour);
    colour = colour_mix(colour, theme->sky[THEME_SKY_STOPS - 1],
                        0.2F * shading_coverage(painter, 6 - depth));
    return colour_fade(colour, coverage);
}

void cave_backdrop_paint(const TerrainPainter *painter, int32_t column, int32_t row, PixelRect area,
                         Image *image) {
    // A wall next to a cave has it behind too, to show at its round corners and ragged edges.
    static const int32_t offsets[][2] = {{0, 0}, {0, 1}, {0, -1}, {1, 0}, {-1, 0}};
    const int32_t tries = is_wall(painter->map, column, row) ? COUNT_OF(offsets) : 1;
    Cave cave = {.painter = painter,
                 .corner = {(float)(column * TILE_SIZE), (float)(row * TILE_SIZE)}};
    for (int32_t i = 0; i < tries; i++) {
        if (find_cave(&cave, column + offsets[i][0], row + offsets[i][1])) {
            cave.walls = contour_around(painter->map, column, row, is_wall);
            shade_tile(painter, column, row, shade_cave, &cave, area, image);
            return;
        }
    }
}
