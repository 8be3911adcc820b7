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
    NARROW_GAP = 7,
    MAX_GAP = 22,
    MAX_JUNCTION = 9,
    // A shorter back wall would look like a pillar.
    MIN_TUNNEL_LENGTH = 9,
    MIN_BRANCH_LENGTH = 3, // of a shaft that leaves a tunnel
    MIN_CAVE_LENGTH = 20,
    MAX_ROOM_BREADTH = 22, // a broader room between caves shows the backdrop
    BLUR_RADIUS = 3,
    BLUR_AREA = 4 * BLUR_RADIUS * BLUR_RADIUS,
};

typedef enum {
    FLAG_WALL = 1 << 0,
    FLAG_WIDE = 1 << 1,
    FLAG_THICK = 1 << 2,
    FLAG_ROOFED = 1 << 3,
    FLAG_CAVE = 1 << 4,
    FLAG_GAP = 1 << 5,
    FLAG_VISITED = 1 << 6,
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
    int32_t *queue; // room for every tile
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

static void flag_long_runs(Line line, uint8_t of, int32_t length, Flag flag) {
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
                *line_at(line, i) |= (*line_at(line, i) & FLAG_ROOFED) != 0 ? FLAG_GAP : 0;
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

static void visit_rows(const Region *region, void (*visit)(Line)) {
    for (int32_t y = 0; y < region->tiles.height; y++) {
        visit(region_row(region, y));
    }
}

static void visit_columns(const Region *region, void (*visit)(Line)) {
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

// Connected tiles, which are the first `count` in the region's queue.
typedef struct {
    int32_t count, width, height;
    bool reaches_edge, meets_cave;
} Component;

// A flood fill over the tiles whose flags within `mask` equal those of `start`, its topmost tile.
static Component find_component(const Region *region, int32_t start, uint8_t mask) {
    static const int32_t steps[][2] = {{1, 0}, {-1, 0}, {0, 1}, {0, -1}};
    const int32_t width = region->tiles.width;
    const uint8_t wanted = region->flags[start] & mask;
    Component component = {.count = 1};
    int32_t left = width;
    int32_t right = 0;
    region->queue[0] = start;
    region->flags[start] |= FLAG_VISITED;
    for (int32_t i = 0; i < component.count; i++) {
        const int32_t column = region->queue[i] % width;
        const int32_t row = region->queue[i] / width;
        left = MIN(left, column);
        right = MAX(right, column);
        component.height = MAX(component.height, row + 1 - start / width);
        for (int32_t step = 0; step < COUNT_OF(steps); step++) {
            const int32_t x = column + steps[step][0];
            const int32_t y = row + steps[step][1];
            if (x < 0 || y < 0 || x >= width || y >= region->tiles.height) {
                component.reaches_edge = true;
                continue;
            }
            uint8_t *flags = &region->flags[y * width + x];
            component.meets_cave |= (*flags & FLAG_CAVE) != 0;
            if ((*flags & (mask | FLAG_VISITED)) == wanted) {
                *flags |= FLAG_VISITED;
                region->queue[component.count++] = y * width + x;
            }
        }
    }
    component.width = right + 1 - left;
    return component;
}

// Makes a cave of each component that passes the test, among the tiles whose flags within `mask`
// are `wanted`. The `wanted` flags are cleared first.
static void select_caves(const Region *region, uint8_t mask, uint8_t wanted,
                         bool (*is_cave)(Component)) {
    const int32_t area = region->tiles.width * region->tiles.height;
    for (int32_t start = 0; start < area; start++) {
        if ((region->flags[start] & (mask | FLAG_VISITED)) == wanted) {
            const Component component = find_component(region, start, mask);
            const uint8_t added = is_cave(component) ? FLAG_CAVE : 0;
            for (int32_t i = 0; i < component.count; i++) {
                uint8_t *flags = &region->flags[region->queue[i]];
                *flags = (uint8_t)((*flags & ~wanted) | added);
            }
        }
        region->flags[start] &= (uint8_t)~FLAG_VISITED;
    }
}

static bool is_tunnel(Component gap) {
    return gap.width >= MAX(MIN_TUNNEL_LENGTH, gap.count / gap.width);
}

static bool is_shaft(Component gap) {
    return gap.height >= (gap.meets_cave ? MIN_BRANCH_LENGTH : MIN_TUNNEL_LENGTH);
}

static bool is_long(Component cave) {
    return MAX(cave.width, cave.height) >= MIN_CAVE_LENGTH;
}

static bool is_room(Component space) {
    return !space.reaches_edge && space.meets_cave &&
           space.count <= MAX_ROOM_BREADTH * MAX(space.width, space.height);
}

static void find_caves(const Region *region) {
    visit_columns(region, flag_gaps);
    select_caves(region, FLAG_GAP, FLAG_GAP, is_tunnel);
    visit_rows(region, flag_gaps);
    select_caves(region, FLAG_GAP, FLAG_GAP, is_shaft);
    visit_rows(region, flag_junctions);
    visit_columns(region, flag_junctions);
    select_caves(region, FLAG_CAVE, FLAG_CAVE, is_long);
    select_caves(region, FLAG_CAVE | FLAG_THICK, 0, is_room);
    visit_rows(region, extend_into_walls);
    visit_columns(region, extend_into_walls);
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
    const int32_t area = (right - left) * (bottom - top);
    const Region region = {{left, top, right - left, bottom - top},
                           NEW_ARRAY(uint8_t, area),
                           NEW_ARRAY(int32_t, area)};
    find_thick_rock(&region, map);
    find_caves(&region);
    uint8_t *counts = count_caves(&region, corners);
    free(region.flags);
    free(region.queue);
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
