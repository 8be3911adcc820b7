#include "shared/replay/run/reachable_region.h"

#include "shared/replay/run/input_log.h"
#include "shared/sim/abilities.h"
#include "shared/sim/race.h"
#include "shared/sim/terrain.h"

#include <string.h>

typedef struct {
    ReachableRegion *region;
    RegionExtent extent;
    bool has_teleport_gun; // whose shots pass start lines and teleporters
    bool has_exit[MARK_NUMBERS];
    LIST(int32_t) open; // cells that are in the region and still to be spread from
} FloodFill;

static void add(FloodFill *fill, int32_t cell) {
    if (!fill->region->cells[cell] && !tile_is_wall(fill->region->map->tiles[cell])) {
        fill->region->cells[cell] = true;
        *LIST_ADD(fill->open) = cell;
    }
}

static bool is_start(const Map *map, int32_t cell) {
    return mark_span_find(marks_in_cell(&map->marks, cell), MARK_START) != NULL;
}

static void add_abilities(Abilities *all, const Mark *mark) {
    Abilities given = {0};
    abilities_apply_mark(&given, mark);
    all->flags |= given.flags;
    all->no_hit |= given.no_hit;
    all->teleport_guns |= given.teleport_guns;
    all->extra_air_jumps = MAX(all->extra_air_jumps, given.extra_air_jumps);
}

static void spread(FloodFill *fill, int32_t cell) {
    static const Vec SIDES[] = {{-1, 0}, {1, 0}, {0, -1}, {0, 1}};
    ReachableRegion *region = fill->region;
    const Map *map = region->map;
    region->has_freeze_tile |= map->tiles[cell] == TILE_FREEZE;
    bool teleports = false;
    const MarkSpan marks = marks_in_cell(&map->marks, cell);
    for (const Mark *mark = marks.first; mark != marks.end; mark++) {
        region->marks[mark->kind][mark->number] = true;
        add_abilities(&region->abilities, mark);
        if (mark_is_teleporter(mark) && !fill->has_teleport_gun) {
            teleports = mark_is_recall(mark) || fill->has_exit[mark->number];
        }
    }
    int32_t column = cell % map->width;
    int32_t row = cell / map->width;
    const int32_t portal = portal_at(&map->portals, column, row);
    if (portal != NO_PORTAL) {
        portal_map_tile(&map->portals, portal, &column, &row);
        add(fill, map_cell(map, column, row));
    }
    const bool on_line =
        fill->extent == REGION_BEFORE_START && !fill->has_teleport_gun && is_start(map, cell);
    for (int32_t i = 0; i < COUNT_OF(SIDES) && !teleports; i++) {
        const int32_t next =
            map_cell(map, cell % map->width + SIDES[i].x, cell / map->width + SIDES[i].y);
        if (!on_line || is_start(map, next)) {
            add(fill, next);
        }
    }
}

static void add_exits(FloodFill *fill) {
    const ReachableRegion *region = fill->region;
    const bool recalls = reachable_region_has_mark(region, MARK_RECALL) ||
                         reachable_region_has_mark(region, MARK_STILL_RECALL);
    int32_t checkpoint = MARK_NUMBERS - 1;
    while (checkpoint > 0 && !region->marks[MARK_CHECKPOINT][checkpoint]) {
        checkpoint--;
    }
    for (int32_t i = 0; i < region->map->marks.exits.count; i++) {
        const Mark *exit = &region->map->marks.exits.items[i];
        if (exit->kind == MARK_EXIT
                ? region->marks[MARK_TELEPORT][exit->number] ||
                      region->marks[MARK_STILL_TELEPORT][exit->number] ||
                      (fill->has_teleport_gun && region->marks[MARK_SHOT_TELEPORT][exit->number])
                : recalls && exit->number <= checkpoint) {
            add(fill, exit->cell);
            fill->region->cells[exit->cell] = true; // even in a wall, where a tee then sticks
        }
    }
}

static ReachableRegion *flood(const Map *map, RegionExtent extent, bool has_teleport_gun) {
    ReachableRegion *region = NEW(ReachableRegion);
    region->map = map;
    region->cells = NEW_ARRAY(bool, (size_t)map->width *(size_t)map->height);
    region->abilities = abilities_at_spawn(map);
    FloodFill fill = {region, extent, .has_teleport_gun = has_teleport_gun};
    for (int32_t i = 0; i < map->marks.exits.count; i++) {
        const Mark *exit = &map->marks.exits.items[i];
        fill.has_exit[exit->number] |= exit->kind == MARK_EXIT;
    }
    for (int32_t i = 0; i < map->spawns.count; i++) {
        const Spot *spawn = &map->spawns.items[i];
        add(&fill, map_cell(map, spawn->x / TILE_SIZE, spawn->y / TILE_SIZE));
    }
    while (fill.open.count > 0) {
        spread(&fill, fill.open.items[--fill.open.count]);
        if (fill.open.count == 0) {
            add_exits(&fill);
        }
    }
    free(fill.open.items);
    return region;
}

ReachableRegion *reachable_region_create(const Map *map, RegionExtent extent) {
    ReachableRegion *region = flood(map, extent, false);
    if (region->abilities.teleport_guns == 0) {
        return region;
    }
    reachable_region_destroy(region);
    return flood(map, extent, true);
}

void reachable_region_destroy(ReachableRegion *region) {
    free(region->cells);
    free(region);
}

bool reachable_region_has_mark(const ReachableRegion *region, MarkKind kind) {
    return memchr(region->marks[kind], true, MARK_NUMBERS) != NULL;
}

bool reachable_region_is_near(const ReachableRegion *region, Vec point, Fixed distance) {
    const Box box = box_around(point, point, distance);
    for (int32_t row = box.low.y >> TILE_SHIFT; row <= box.high.y >> TILE_SHIFT; row++) {
        for (int32_t column = box.low.x >> TILE_SHIFT; column <= box.high.x >> TILE_SHIFT;
             column++) {
            if (region->cells[map_cell(region->map, column, row)]) {
                return true;
            }
        }
    }
    return false;
}
