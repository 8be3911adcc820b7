#include "client/view/map/cave_mask.h"

#include "client/platform/graphics/image.h"
#include "shared/base/memory.h"

// In tiles.
enum {
    BLOCK_TILES = 256,
    BLOCK_MARGIN = 96, // examined around a block
    MAP_MARGIN = 24,   // examined beyond the map, where its edge repeats
    // Rock is thick if it is this wide and high, or else this long.
    THICK_WIDTH = 6,
    THICK_HEIGHT = 5,
    THICK_LENGTH = 24,
    // A gap in thick rock is a cave if it is narrow, or not much wider than the rock on each side.
    NARROW_GAP = 6,
    MAX_GAP = 28,
    MAX_JUNCTION = 9,
    MIN_CAVE_LENGTH = 20, // a shorter back wall looks like a pillar
    BLUR_RADIUS = 3,
    BLUR_AREA = 4 * BLUR_RADIUS * BLUR_RADIUS,
};

typedef enum {
    FLAG_WALL = 1 << 0,
    FLAG_WIDE = 1 << 1,
    FLAG_THICK = 1 << 2,
    FLAG_ROOFED = 1 << 3,
    FLAG_CAVE = 1 << 4,
    FLAG_VISITED = 1 << 5,
} Flag;

typedef struct {
    uint8_t *counts; // of the cave tiles around each corner; NULL until needed
} Block;

struct CaveMask {
    const Map *map;
    int32_t columns, rows; // of blocks
    Block *blocks;
};

// A rectangle of the map, with Flags for each tile.
typedef struct {
    PixelRect tiles;
    uint8_t *flags;
} Region;

// A row or a column of a region.
typedef struct {
    uint8_t *first;
    int32_t stride, length;
} Line;

static uint8_t *line_at(Line line, int32_t index) {
    return &line.first[(ptrdiff_t)index * line.stride];
}

// The end of the run from `start` in which every tile has one of `flags`, or none has.
static int32_t run_end(Line line, int32_t start, uint8_t flags, bool has) {
    while (start < line.length && ((*line_at(line, start) & flags) != 0) == has) {
        start++;
    }
    return start;
}

static void set_run(Line line, int32_t start, int32_t end, Flag flag) {
    for (int32_t i = start; i < end; i++) {
        *line_at(line, i) |= (uint8_t)flag;
    }
}

static void flag_long_runs(Line line, Flag of, int32_t length, Flag flag) {
    for (int32_t start = run_end(line, 0, of, false); start < line.length;) {
        const int32_t end = run_end(line, start, of, true);
        if (end - start >= length) {
            set_run(line, start, end, flag);
        }
        start = run_end(line, end, of, false);
    }
}

// Tiles without thick rock above them are left out, so that a valley is no cave.
static void flag_gaps(Line line) {
    int32_t rock = run_end(line, 0, FLAG_THICK, false);
    int32_t gap = run_end(line, rock, FLAG_THICK, true);
    while (gap < line.length) {
        const int32_t next_rock = run_end(line, gap, FLAG_THICK, false);
        const int32_t next_gap = run_end(line, next_rock, FLAG_THICK, true);
        const int32_t thickness = MIN(gap - rock, next_gap - next_rock);
        if (thickness > 0 && next_rock - gap <= CLAMP(thickness * 3 / 2, NARROW_GAP, MAX_GAP)) {
            for (int32_t i = gap; i < next_rock; i++) {
                *line_at(line, i) |= (*line_at(line, i) & FLAG_ROOFED) != 0 ? FLAG_CAVE : 0;
            }
        }
        rock = next_rock;
        gap = next_gap;
    }
}

// Short gaps from a cave to another, or to thick rock.
static void flag_junctions(Line line) {
    const uint8_t closed = FLAG_THICK | FLAG_CAVE;
    int32_t start = run_end(line, run_end(line, 0, closed, false), closed, true);
    while (start < line.length) {
        const int32_t end = run_end(line, start, closed, false);
        if (end < line.length && end - start <= MAX_JUNCTION &&
            ((*line_at(line, start - 1) | *line_at(line, end)) & FLAG_CAVE) != 0) {
            set_run(line, start, end, FLAG_CAVE);
        }
        start = run_end(line, end, closed, true);
    }
}

// So that the blur does not pull a cave away from its walls.
static void extend_into_walls(Line line) {
    for (int32_t start = run_end(line, 0, FLAG_CAVE, false); start < line.length;) {
        int32_t end = run_end(line, start, FLAG_CAVE, true);
        const int32_t next = run_end(line, end, FLAG_CAVE, false);
        const int32_t first = MAX(start - BLUR_RADIUS, 0);
        const int32_t last = MIN(end + BLUR_RADIUS, line.length);
        while (start > first && (*line_at(line, start - 1) & FLAG_WALL) != 0) {
            *line_at(line, --start) |= FLAG_CAVE;
        }
        while (end < last && (*line_at(line, end) & FLAG_WALL) != 0) {
            *line_at(line, end++) |= FLAG_CAVE;
        }
        start = next;
    }
}

static Line region_row(const Region *region, int32_t y) {
    return (Line){&region->flags[(ptrdiff_t)y * region->tiles.width], 1, region->tiles.width};
}

static Line region_column(const Region *region, int32_t x) {
    return (Line){&region->flags[x], region->tiles.width, region->tiles.height};
}

static void visit_rows_then_columns(const Region *region, void (*visit)(Line)) {
    for (int32_t y = 0; y < region->tiles.height; y++) {
        visit(region_row(region, y));
    }
    for (int32_t x = 0; x < region->tiles.width; x++) {
        visit(region_column(region, x));
    }
}

static void find_thick_rock(const Region *region, const Map *map) {
    const PixelRect tiles = region->tiles;
    for (int32_t y = 0; y < tiles.height; y++) {
        const Line row = region_row(region, y);
        for (int32_t x = 0; x < tiles.width; x++) {
            row.first[x] = tile_is_wall(map_tile(map, tiles.x + x, tiles.y + y)) ? FLAG_WALL : 0;
        }
        flag_long_runs(row, FLAG_WALL, THICK_WIDTH, FLAG_WIDE);
        flag_long_runs(row, FLAG_WALL, THICK_LENGTH, FLAG_THICK);
    }
    for (int32_t x = 0; x < tiles.width; x++) {
        const Line column = region_column(region, x);
        flag_long_runs(column, FLAG_WIDE, THICK_HEIGHT, FLAG_THICK);
        // A shaft that is deeper than the margin counts as roofed.
        const int32_t roof = tiles.y > 0 ? 0 : run_end(column, 0, FLAG_THICK, false);
        set_run(column, roof, tiles.height, FLAG_ROOFED);
    }
}

static bool is_unvisited_cave(uint8_t flags) {
    return (flags & (FLAG_CAVE | FLAG_VISITED)) == FLAG_CAVE;
}

// A flood fill from `start`. `queue` has room for the whole region.
static void remove_cave_if_short(const Region *region, int32_t start, int32_t *queue) {
    static const int32_t steps[][2] = {{1, 0}, {-1, 0}, {0, 1}, {0, -1}};
    const int32_t width = region->tiles.width;
    int32_t left = width;
    int32_t right = 0;
    int32_t bottom = 0;
    int32_t count = 1;
    queue[0] = start;
    region->flags[start] |= FLAG_VISITED;
    for (int32_t i = 0; i < count; i++) {
        left = MIN(left, queue[i] % width);
        right = MAX(right, queue[i] % width);
        bottom = MAX(bottom, queue[i] / width);
        for (int32_t step = 0; step < COUNT_OF(steps); step++) {
            const int32_t x = queue[i] % width + steps[step][0];
            const int32_t y = queue[i] / width + steps[step][1];
            if (x >= 0 && y >= 0 && x < width && y < region->tiles.height &&
                is_unvisited_cave(region->flags[y * width + x])) {
                region->flags[y * width + x] |= FLAG_VISITED;
                queue[count++] = y * width + x;
            }
        }
    }
    const int32_t length = 1 + MAX(right - left, bottom - start / width);
    for (int32_t i = 0; length < MIN_CAVE_LENGTH && i < count; i++) {
        region->flags[queue[i]] &= (uint8_t)~FLAG_CAVE;
    }
}

static void remove_short_caves(const Region *region) {
    const int32_t area = region->tiles.width * region->tiles.height;
    int32_t *queue = NEW_ARRAY(int32_t, area);
    for (int32_t i = 0; i < area; i++) {
        if (is_unvisited_cave(region->flags[i])) {
            remove_cave_if_short(region, i, queue);
        }
    }
    free(queue);
}

// A box blur: the number of cave tiles around each of `corners`.
static uint8_t *count_caves(const Region *region, PixelRect corners) {
    uint8_t *counts = NEW_ARRAY(uint8_t, BLOCK_TILES * BLOCK_TILES);
    for (int32_t y = -BLUR_RADIUS; y < corners.height + BLUR_RADIUS - 1; y++) {
        const uint8_t *row = line_at(region_row(region, corners.y + y - region->tiles.y),
                                     corners.x - region->tiles.x);
        const int32_t last = MIN(y + BLUR_RADIUS, corners.height - 1);
        for (int32_t x = 0; x < corners.width; x++) {
            int32_t count = 0;
            for (int32_t i = x - BLUR_RADIUS; i < x + BLUR_RADIUS; i++) {
                count += (row[i] & FLAG_CAVE) != 0 ? 1 : 0;
            }
            for (int32_t i = MAX(y - BLUR_RADIUS + 1, 0); count > 0 && i <= last; i++) {
                counts[i * BLOCK_TILES + x] += (uint8_t)count;
            }
        }
    }
    return counts;
}

static uint8_t *examine_block(const Map *map, int32_t column, int32_t row) {
    const PixelRect corners = {column, row, MIN(BLOCK_TILES, map->width + 1 - column),
                               MIN(BLOCK_TILES, map->height + 1 - row)};
    const int32_t left = MAX(column - BLOCK_MARGIN, -MAP_MARGIN);
    const int32_t top = MAX(row - BLOCK_MARGIN, -MAP_MARGIN);
    const int32_t right = MIN(column + BLOCK_TILES + BLOCK_MARGIN, map->width + MAP_MARGIN);
    const int32_t bottom = MIN(row + BLOCK_TILES + BLOCK_MARGIN, map->height + MAP_MARGIN);
    const Region region = {{left, top, right - left, bottom - top},
                           NEW_ARRAY(uint8_t, (right - left) * (bottom - top))};
    find_thick_rock(&region, map);
    visit_rows_then_columns(&region, flag_gaps);
    visit_rows_then_columns(&region, flag_junctions);
    remove_short_caves(&region);
    visit_rows_then_columns(&region, extend_into_walls);
    uint8_t *counts = count_caves(&region, corners);
    free(region.flags);
    return counts;
}

CaveMask *cave_mask_create(const Map *map) {
    CaveMask *mask = NEW(CaveMask);
    *mask = (CaveMask){map, map->width / BLOCK_TILES + 1, map->height / BLOCK_TILES + 1, NULL};
    mask->blocks = NEW_ARRAY(Block, mask->columns * mask->rows);
    return mask;
}

void cave_mask_destroy(CaveMask *mask) {
    if (mask == NULL) {
        return;
    }
    for (int32_t i = 0; i < mask->columns * mask->rows; i++) {
        free(mask->blocks[i].counts);
    }
    free(mask->blocks);
    free(mask);
}

float cave_mask_depth(CaveMask *mask, int32_t column, int32_t row) {
    column = CLAMP(column, 0, mask->map->width);
    row = CLAMP(row, 0, mask->map->height);
    const int32_t x = column % BLOCK_TILES;
    const int32_t y = row % BLOCK_TILES;
    Block *block = &mask->blocks[row / BLOCK_TILES * mask->columns + column / BLOCK_TILES];
    if (block->counts == NULL) {
        block->counts = examine_block(mask->map, column - x, row - y);
    }
    return (2.0F * (float)block->counts[y * BLOCK_TILES + x] / BLUR_AREA - 1) * BLUR_RADIUS *
           TILE_SIZE;
}
