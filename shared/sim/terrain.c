#include "shared/sim/terrain.h"

#include "shared/sim/grid_traversal.h"

enum { SLIDE_STRIDE = 4 * UNIT }; // short enough that no corner is cut visibly

static bool stops_line(const Map *map, int32_t column, int32_t row, bool through) {
    return tile_is_wall(map_tile(map, column, row)) &&
           !(through && mark_span_find(map_marks(map, column, row), MARK_HOOK_THROUGH) != NULL);
}

RayHit terrain_raycast_hook(const Map *map, bool race, Vec from, Vec to) {
    GridTraversal traversal = grid_traversal_begin(from, to);
    if (stops_line(map, traversal.x.cell, traversal.y.cell, race)) {
        return (RayHit){.end = from, .tile = terrain_at(map, from)};
    }
    for (CellBorder border; grid_traversal_peek(&traversal, &border);
         grid_traversal_advance(&traversal, border)) {
        if (stops_line(map, border.column, border.row, race)) {
            return (RayHit){grid_traversal_point(&traversal, border, from),
                            map_tile(map, border.column, border.row), border.side};
        }
    }
    return (RayHit){.end = to, .tile = TILE_AIR};
}

RayHit terrain_raycast(const Map *map, Vec from, Vec to) {
    return terrain_raycast_hook(map, false, from, to);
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
    if (terrain_fits(map, shape, goal)) {
        slide->end = goal;
        return;
    }
    // Sideways first, so that a tee which meets a ledge's very corner lands on it.
    if (terrain_fits(map, shape, (Vec){goal.x, slide->end.y})) {
        slide->end.x = goal.x;
    } else if (goal.x != slide->end.x) {
        slide->end.x = flush_with_wall(shape, slide->end.x, goal.x);
        slide->stopped_x = true;
    }
    if (terrain_fits(map, shape, (Vec){slide->end.x, goal.y})) {
        slide->end.y = goal.y;
    } else if (goal.y != slide->end.y) {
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
    Box feet = swept(TEE_SHAPE, centre, centre);
    feet.low.y = feet.high.y = feet.high.y + rules->ground_gap;
    return has_wall(map, feet);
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
