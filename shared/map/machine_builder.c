#include "shared/map/machine_builder.h"

enum {
    MAX_LEGS = 1 << 18,     // of all paths
    MAX_PATH_LEGS = 1024,   // of one
    MAX_MOVES = 1 << 25,    // traced for all paths
    LOST_DISTANCE = 1 << 13 // what is this far outside the map stays there
};

typedef struct {
    Map *map;
    int32_t moves_left;
} Builder;

static int32_t cell_of(int32_t units) {
    return units < 0 ? -1 : units / TILE_SIZE;
}

static bool is_lost(const Map *map, PathLeg at) {
    return MIN(at.x, at.y) < -LOST_DISTANCE || at.x > map->width * TILE_SIZE + LOST_DISTANCE ||
           at.y > map->height * TILE_SIZE + LOST_DISTANCE;
}

// Takes up the stride of a mover in its cell.
static PathLeg steered(const Map *map, PathLeg at) {
    const Mark *mover = mark_span_find(map_marks(map, cell_of(at.x), cell_of(at.y)), MARK_MOVER);
    if (mover != NULL) {
        mark_axis(mover, &at.stride_x, &at.stride_y);
        at.stride_x *= per_move(mover->speed);
        at.stride_y *= per_move(mover->speed);
    }
    return at;
}

static bool same_stride(PathLeg a, PathLeg b) {
    return a.stride_x == b.stride_x && a.stride_y == b.stride_y;
}

// The earlier leg that starts as this one does, or NULL.
static const PathLeg *find_leg(const Machines *machines, MoverPath path, PathLeg leg) {
    for (int32_t i = 0; i < path.leg_count; i++) {
        const PathLeg *other = &machines->legs.items[path.first_leg + i];
        if (other->x == leg.x && other->y == leg.y && same_stride(*other, leg)) {
            return other;
        }
    }
    return NULL;
}

// Follows a leg up to the move at which it turns or must stop.
static PathLeg next_leg(Builder *builder, MoverPath path, PathLeg leg) {
    Map *map = builder->map;
    PathLeg at = leg;
    while (same_stride(at, leg)) {
        at.first_move++;
        at.x += at.stride_x;
        at.y += at.stride_y;
        at = steered(map, at);
        const bool is_too_long = --builder->moves_left < 0 || path.leg_count >= MAX_PATH_LEGS ||
                                 map->machines.legs.count >= MAX_LEGS;
        if (is_too_long) {
            map_note_unsupported(map, "movers' paths past the limit, which stop early");
        }
        if (is_too_long || is_lost(map, at)) {
            at.stride_x = at.stride_y = 0;
        }
    }
    return at;
}

static MoverPath trace(Builder *builder, int32_t x, int32_t y, bool is_movable) {
    Machines *machines = &builder->map->machines;
    MoverPath path = {.first_leg = machines->legs.count};
    PathLeg leg = {.x = x, .y = y};
    for (leg = is_movable ? steered(builder->map, leg) : leg;; leg = next_leg(builder, path, leg)) {
        const PathLeg *earlier = find_leg(machines, path, leg);
        if (earlier != NULL) {
            path.loop_start = earlier->first_move;
            path.end = leg.first_move;
            return path;
        }
        *LIST_ADD(machines->legs) = leg;
        path.leg_count++;
        if (leg.stride_x == 0 && leg.stride_y == 0) {
            path.loop_start = leg.first_move;
            path.end = leg.first_move + 1;
            return path;
        }
    }
}

static void include_point(Machine *machine, int32_t x, int32_t y) {
    machine->left = MIN(machine->left, x - machine->mark.range);
    machine->top = MIN(machine->top, y - machine->mark.range);
    machine->right = MAX(machine->right, x + machine->mark.range);
    machine->bottom = MAX(machine->bottom, y + machine->mark.range);
}

// How far a bullet flies from its cell's centre, forward (1) or back (-1).
static int32_t measure_flight(const Map *map, Machine *bullet, int32_t direction) {
    int32_t across = 0;
    int32_t down = 0;
    mark_axis(&bullet->mark, &across, &down);
    int32_t column = bullet->mark.cell % map->width;
    int32_t row = bullet->mark.cell / map->width;
    int32_t cells = 0;
    for (; map_contains(map, column, row) && !tile_is_wall(map_tile(map, column, row)); cells++) {
        column += direction * across;
        row += direction * down;
    }
    include_point(bullet, column * TILE_SIZE + TILE_SIZE / 2, row * TILE_SIZE + TILE_SIZE / 2);
    return map_contains(map, column, row) ? MAX(cells * TILE_SIZE - TILE_SIZE / 2, 0) : NO_WALL;
}

static Machine build_machine(Builder *builder, const Mark *mark) {
    const Map *map = builder->map;
    const int32_t x = mark->cell % map->width * TILE_SIZE + TILE_SIZE / 2;
    const int32_t y = mark->cell / map->width * TILE_SIZE + TILE_SIZE / 2;
    const bool is_bullet = mark->kind == MARK_FREEZE_BULLET;
    Machine machine = {
        *mark, trace(builder, x, y, !is_bullet), .left = x, .top = y, .right = x, .bottom = y};
    for (int32_t i = 0; i < machine.path.leg_count; i++) {
        const PathLeg *leg = &map->machines.legs.items[machine.path.first_leg + i];
        include_point(&machine, leg->x, leg->y);
    }
    if (is_bullet) {
        machine.ahead = measure_flight(map, &machine, 1);
        machine.behind = measure_flight(map, &machine, -1);
    }
    return machine;
}

void machines_build(Map *map) {
    machines_release(&map->machines);
    map->machines = (Machines){0};
    Builder builder = {map, MAX_MOVES};
    for (int32_t i = 0; i < map->marks.all.count; i++) {
        const Mark *mark = &map->marks.all.items[i];
        if (mark_is_machine(mark->kind) && map->machines.all.count < MAP_MAX_MACHINES) {
            const Machine machine = build_machine(&builder, mark);
            *LIST_ADD(map->machines.all) = machine;
        } else if (mark_is_machine(mark->kind)) {
            map_note_unsupported(map, "machines past the limit of %d", MAP_MAX_MACHINES);
            break;
        }
    }
    for (int32_t i = 0; i < map->pickups.count && marks_have(&map->marks, MARK_MOVER); i++) {
        const Spot *pickup = &map->pickups.items[i];
        const MoverPath path = trace(&builder, pickup->x, pickup->y, true);
        *LIST_ADD(map->machines.pickup_paths) = path;
    }
}
