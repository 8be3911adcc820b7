#include "shared/sim/terrain.h"

#include "shared/sim/grid_traversal.h"

enum { SLIDE_STRIDE = 4 * UNIT }; // short enough that no corner is cut visibly

static uint8_t ways_of(Vec path) {
    return (uint8_t)((path.x < 0 ? WAY_LEFT : 0) | (path.x > 0 ? WAY_RIGHT : 0) |
                     (path.y < 0 ? WAY_UP : 0) | (path.y > 0 ? WAY_DOWN : 0));
}

// Whether a cell has such a mark for something that flies along `path`.
static bool has_mark_for(const Map *map, int32_t cell, MarkKind kind, Vec path) {
    const MarkSpan marks =
        marks_have(&map->marks, kind) ? marks_in_cell(&map->marks, cell) : (MarkSpan){NULL, NULL};
    for (const Mark *mark = marks.first; mark != marks.end; mark++) {
        const Vec axis = int_abs(path.x) > int_abs(path.y) ? (Vec){path.x, 0} : (Vec){0, path.y};
        if (mark->kind == kind && (mark->ways == 0 || mark->ways == ALL_WAYS ||
                                   (mark->ways & ways_of(mark->main_axis ? axis : path)) != 0)) {
            return true;
        }
    }
    return false;
}

static Tile marked_obstacle(const Map *map, RayKind kind, int32_t cell, Vec path) {
    const Tile tile = (Tile)map->tiles[cell];
    const bool is_hook = kind == RAY_RACE_HOOK || kind == RAY_RACE_HOOK_TIP;
    if (tile_is_wall(tile) && kind != RAY_THROUGH_WALLS) {
        return is_hook && has_mark_for(map, cell, MARK_HOOK_THROUGH, path) ? TILE_AIR : tile;
    }
    const bool is_blocked =
        kind != RAY_RACE_HOOK_TIP &&
        has_mark_for(map, cell, is_hook ? MARK_HOOK_BLOCKER : MARK_LASER_BLOCKER, path);
    return is_blocked ? TILE_UNHOOKABLE : TILE_AIR;
}

// What the cell is to the ray: a wall, or TILE_AIR.
static inline Tile obstacle(const Map *map, RayKind kind, int32_t cell, Vec path) {
    const Tile tile = (Tile)map->tiles[cell];
    return kind != RAY_PLAIN    ? marked_obstacle(map, kind, cell, path)
           : tile_is_wall(tile) ? tile
                                : TILE_AIR;
}

RayHit terrain_raycast_past(const Map *map, RayKind kind, Vec from, Vec to) {
    const Vec path = vec_sub(to, from);
    GridTraversal traversal = grid_traversal_begin(from, to);
    int32_t cell = map_cell(map, traversal.x.cell, traversal.y.cell);
    Tile tile = obstacle(map, kind, cell, path);
    if (tile != TILE_AIR) {
        return (RayHit){.end = from, .tile = tile, .cell = cell};
    }
    for (CellBorder border; grid_traversal_peek(&traversal, &border);
         grid_traversal_advance(&traversal, border)) {
        cell = map_cell(map, border.column, border.row);
        tile = obstacle(map, kind, cell, path);
        if (tile != TILE_AIR) {
            return (RayHit){grid_traversal_point(&traversal, border, from), tile, border.side,
                            cell};
        }
    }
    return (RayHit){.end = to, .tile = TILE_AIR};
}

RayHit terrain_raycast(const Map *map, Vec from, Vec to) {
    return terrain_raycast_past(map, RAY_PLAIN, from, to);
}

bool terrain_line_is_clear(const Map *map, Vec from, Vec to) {
    return terrain_raycast(map, from, to).tile == TILE_AIR;
}

// The kinds of tile that a box touches, a bit each. Beyond the edges, the edge tiles repeat.
static inline uint32_t tiles_in(const Map *map, Box box) {
    const int32_t left = CLAMP(box.low.x >> TILE_SHIFT, 0, map->width - 1);
    const int32_t right = CLAMP(box.high.x >> TILE_SHIFT, 0, map->width - 1);
    const int32_t bottom = CLAMP(box.high.y >> TILE_SHIFT, 0, map->height - 1);
    uint32_t kinds = 0;
    for (int32_t row = CLAMP(box.low.y >> TILE_SHIFT, 0, map->height - 1); row <= bottom; row++) {
        for (int32_t column = left; column <= right; column++) {
            kinds |= 1U << map->tiles[row * map->width + column];
        }
    }
    return kinds;
}

static bool has_wall(const Map *map, Box box) {
    return (tiles_in(map, box) & (1U << TILE_SOLID | 1U << TILE_UNHOOKABLE)) != 0;
}

static inline Box swept(CollisionShape shape, Vec from, Vec to) {
    const Box box = box_around(from, to, 0);
    return (Box){{box.low.x - shape.before, box.low.y - shape.before},
                 {box.high.x + shape.after - 1, box.high.y + shape.after - 1}};
}

bool terrain_fits(const Map *map, CollisionShape shape, Vec centre) {
    return !has_wall(map, swept(shape, centre, centre));
}

// Where a shape moving from `from` comes to rest against the tile that `blocked` would overlap.
static Fixed flush_with_wall(CollisionShape shape, Fixed from, Fixed blocked) {
    if (blocked > from) {
        return ((blocked + shape.after - 1) >> TILE_SHIFT) * TILE - shape.after;
    }
    return (((blocked - shape.before) >> TILE_SHIFT) + 1) * TILE + shape.before;
}

static void slide_stride(const Map *map, CollisionShape shape, SlideResult *slide, Vec stride) {
    const Vec goal = {slide->end.x + (slide->stopped_x ? 0 : stride.x),
                      slide->end.y + (slide->stopped_y ? 0 : stride.y)};
    if (vec_equal(goal, slide->end) || terrain_fits(map, shape, goal)) {
        slide->end = goal;
        return;
    }
    // Sideways first, so that a tee which meets a ledge's very corner lands on it.
    if (goal.x == slide->end.x || terrain_fits(map, shape, (Vec){goal.x, slide->end.y})) {
        slide->end.x = goal.x;
    } else {
        slide->end.x = flush_with_wall(shape, slide->end.x, goal.x);
        slide->stopped_x = true;
    }
    // If it has got as far sideways as it meant to, that is the goal, which does not fit.
    if (goal.y == slide->end.y ||
        (slide->end.x != goal.x && terrain_fits(map, shape, (Vec){slide->end.x, goal.y}))) {
        slide->end.y = goal.y;
    } else {
        slide->end.y = flush_with_wall(shape, slide->end.y, goal.y);
        slide->stopped_y = true;
    }
}

SlideResult terrain_slide(const Map *map, CollisionShape shape, Vec centre, Vec travel) {
    const Vec goal = vec_add(centre, travel);
    if (!has_wall(map, swept(shape, centre, goal))) {
        return (SlideResult){.end = goal};
    }
    SlideResult slide = {.end = centre};
    const int32_t strides = MAX(int_abs(travel.x), int_abs(travel.y)) / SLIDE_STRIDE + 1;
    Vec done = {0, 0};
    for (int32_t i = 1; i <= strides; i++) {
        const Vec so_far = vec_mul_div(travel, i, strides);
        slide_stride(map, shape, &slide, vec_sub(so_far, done));
        done = so_far;
    }
    return slide;
}

bool terrain_is_on_ground(const Map *map, const Rules *rules, Vec centre) {
    const Box feet = swept(TEE_SHAPE, centre, centre);
    const Fixed below = feet.high.y + rules->ground_gap;
    return tile_is_wall(terrain_at(map, (Vec){feet.low.x, below})) ||
           tile_is_wall(terrain_at(map, (Vec){feet.high.x, below})); // a tee is under a tile wide
}

bool terrain_kills(const Map *map, const Rules *rules, Vec centre) {
    const Vec far_corner = {map->width * TILE, map->height * TILE};
    return !box_contains(box_around((Vec){0, 0}, far_corner, rules->outside_limit), centre) ||
           (tiles_in(map, box_around(centre, centre, rules->death_reach)) & 1U << TILE_DEATH) != 0;
}

bool terrain_kills_along(const Map *map, StepMove move) {
    if (vec_shorter_than(move_delta(move), TILE)) {
        return false;
    }
    GridTraversal traversal = grid_traversal_begin(move.from, move.to);
    for (CellBorder border; grid_traversal_peek(&traversal, &border);
         grid_traversal_advance(&traversal, border)) {
        if (map_tile(map, border.column, border.row) == TILE_DEATH) {
            return true;
        }
    }
    return false;
}
