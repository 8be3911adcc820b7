#include "sim/terrain.h"

enum { SLIDE_STRIDE = 4 * UNIT }; // short enough that no corner is cut visibly

// One axis of a line's walk through the grid.
typedef struct {
    int32_t cell, last_cell, direction;
    int64_t length;
    int64_t to_border; // from the line's start to the last point of the present cell
} Axis;

static Axis axis_begin(Fixed from, Fixed to) {
    const int32_t cell = from >> TILE_SHIFT;
    const Fixed inside = from - cell * TILE;
    return (Axis){cell, to >> TILE_SHIFT, int_sign(to - from), int_abs(to - from),
                  to > from ? TILE - 1 - inside : inside};
}

static Fixed axis_point(const Axis *axis, Fixed from, const Axis *crossing) {
    assert(crossing->length > 0);
    const int64_t along = axis->length * crossing->to_border / crossing->length;
    const Fixed point = from + axis->direction * (Fixed)along;
    return CLAMP(point, axis->cell * TILE, axis->cell * TILE + TILE - 1);
}

Trace terrain_trace(const Map *map, Vec from, Vec to) {
    if (tile_is_wall(terrain_at(map, from))) {
        return (Trace){.end = from, .tile = terrain_at(map, from)};
    }
    Axis x = axis_begin(from.x, to.x);
    Axis y = axis_begin(from.y, to.y);
    while (x.cell != x.last_cell || y.cell != y.last_cell) {
        const bool side =
            y.cell == y.last_cell ||
            (x.cell != x.last_cell && x.to_border * y.length < y.to_border * x.length);
        Axis *crossing = side ? &x : &y;
        const Tile tile =
            map_tile(map, x.cell + (side ? x.direction : 0), y.cell + (side ? 0 : y.direction));
        if (tile_is_wall(tile)) {
            const Vec end = {axis_point(&x, from.x, crossing), axis_point(&y, from.y, crossing)};
            return (Trace){end, tile, side};
        }
        crossing->cell += crossing->direction;
        crossing->to_border += TILE;
    }
    return (Trace){.end = to, .tile = TILE_AIR};
}

bool terrain_is_clear(const Map *map, Vec from, Vec to) {
    return terrain_trace(map, from, to).tile == TILE_AIR;
}

// The kinds of tile that a box touches, a bit each.
static uint32_t tiles_in(const Map *map, Box box) {
    uint32_t kinds = 0;
    for (int32_t row = box.low.y >> TILE_SHIFT; row <= box.high.y >> TILE_SHIFT; row++) {
        for (int32_t column = box.low.x >> TILE_SHIFT; column <= box.high.x >> TILE_SHIFT;
             column++) {
            kinds |= 1U << map_tile(map, column, row);
        }
    }
    return kinds;
}

static bool has_wall(const Map *map, Box box) {
    return (tiles_in(map, box) & (1U << TILE_SOLID | 1U << TILE_UNHOOKABLE)) != 0;
}

static Box swept(Shape shape, Vec from, Vec to) {
    const Box box = box_around(from, to, 0);
    return (Box){{box.low.x - shape.before, box.low.y - shape.before},
                 {box.high.x + shape.after - 1, box.high.y + shape.after - 1}};
}

bool terrain_fits(const Map *map, Shape shape, Vec centre) {
    return !has_wall(map, swept(shape, centre, centre));
}

// Where a shape moving from `from` comes to rest against the tile that `blocked` would overlap.
static Fixed flush_with_wall(Shape shape, Fixed from, Fixed blocked) {
    if (blocked > from) {
        return ((blocked + shape.after - 1) >> TILE_SHIFT) * TILE - shape.after;
    }
    return (((blocked - shape.before) >> TILE_SHIFT) + 1) * TILE + shape.before;
}

static void slide_stride(const Map *map, Shape shape, Slide *slide, Vec stride) {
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

Slide terrain_slide(const Map *map, Shape shape, Vec centre, Vec travel) {
    const Vec goal = vec_add(centre, travel);
    if (!has_wall(map, swept(shape, centre, goal))) {
        return (Slide){.end = goal};
    }
    Slide slide = {.end = centre};
    const int32_t strides = MAX(int_abs(travel.x), int_abs(travel.y)) / SLIDE_STRIDE + 1;
    Vec done = {0, 0};
    for (int32_t i = 1; i <= strides; i++) {
        const Vec so_far = vec_share(travel, i, strides);
        slide_stride(map, shape, &slide, vec_sub(so_far, done));
        done = so_far;
    }
    return slide;
}

bool terrain_supports(const Map *map, const Rules *rules, Vec centre) {
    Box soles = swept(TEE_SHAPE, centre, centre);
    soles.low.y = soles.high.y = soles.high.y + rules->ground_gap;
    return has_wall(map, soles);
}

bool terrain_kills(const Map *map, const Rules *rules, Vec centre) {
    const Vec far_corner = {map->width * TILE, map->height * TILE};
    return !box_holds(box_around((Vec){0, 0}, far_corner, rules->outside_limit), centre) ||
           (tiles_in(map, box_around(centre, centre, rules->death_reach)) & 1U << TILE_DEATH) != 0;
}
