#include "server/bots/spring_arcs.h"

#include "shared/sim/single_tee_step.h"
#include "shared/sim/terrain.h"

enum { MAX_SPRING_TILES = 1024 }; // bounds the work; the path search knows no arcs of later ones

static int compare(const void *a, const void *b) {
    const SpringArcPoint *first = a;
    const SpringArcPoint *second = b;
    return first->to != second->to       ? first->to - second->to
           : first->from != second->from ? first->from - second->from
                                         : first->steps - second->steps;
}

// With one direction key held, until the tee lands, dies or leaves the map.
static void add_arc(SpringArcs *arcs, SingleTeeWorld *world, int32_t from, int32_t move) {
    const Map *map = world->map;
    Tee tee = {.state = TEE_ALIVE, .position = terrain_cell_centre(map, from)};
    int32_t last = from;
    for (int32_t steps = 0; steps < SPRING_ARC_STEPS; steps++) {
        const bool survives = single_tee_step(world, &tee, &(Input){.move = steps > 0 ? move : 0});
        const int32_t column = tee.position.x >> TILE_SHIFT;
        const int32_t row = tee.position.y >> TILE_SHIFT;
        if (!survives || !map_contains(map, column, row)) {
            return;
        }
        if (map_cell(map, column, row) != last) {
            last = map_cell(map, column, row);
            *LIST_ADD(*arcs) = (SpringArcPoint){last, from, steps};
        }
        if (last != from && tee.velocity.y >= 0 &&
            terrain_is_on_ground(map, world->rules, tee.position)) {
            return;
        }
    }
}

void spring_arcs_build(SpringArcs *arcs, const Map *map, const Rules *rules) {
    arcs->count = 0;
    if (!marks_have(&map->marks, MARK_SPRING)) {
        return;
    }
    Rules common = *rules;
    common.of_player = NULL;
    SingleTeeWorld *world = NEW(SingleTeeWorld);
    world->map = map;
    world->rules = &common;
    for (int32_t i = 0, tiles = 0; i < map->marks.all.count && tiles < MAX_SPRING_TILES; i++) {
        const Mark *mark = &map->marks.all.items[i];
        if (mark->kind == MARK_SPRING && tile_is_open((Tile)map->tiles[mark->cell])) {
            tiles++;
            for (int32_t move = -1; move <= 1; move++) {
                add_arc(arcs, world, mark->cell, move);
            }
        }
    }
    free(world);
    if (arcs->count > 0) {
        qsort(arcs->items, (size_t)arcs->count, sizeof *arcs->items, compare);
    }
}

int32_t spring_arcs_first(const SpringArcs *arcs, int32_t cell) {
    int32_t low = 0;
    for (int32_t high = arcs->count; low < high;) {
        const int32_t middle = (low + high) / 2;
        if (arcs->items[middle].to < cell) {
            low = middle + 1;
        } else {
            high = middle;
        }
    }
    return low;
}
