#include "server/config/shipped_maps.h"

#include "shared/base/folder.h"
#include "shared/base/hash.h"
#include "shared/base/system_paths.h"
#include "shared/base/text.h"
#include "shared/map/map_load.h"

#include <string.h>

// A map's misfit is the players that it is made for over those present, or the other way round.
static const double GOOD_MISFIT = 2.5;
static const double WORST_MISFIT = 8;

static void add_file(const char *file, void *context) {
    ShippedMaps *maps = context;
    const char *dot = strrchr(file, '.');
    if (dot != NULL && text_equal(dot, ".tmj")) {
        ShippedMap map = {.name = ""};
        text_copy(map.name, MIN((size_t)(dot - file) + 1, sizeof map.name), file);
        *LIST_ADD(*maps) = map;
    }
}

ShippedMaps shipped_maps_list(void) {
    ShippedMaps maps = {0};
    char folder[PATH_SIZE];
    path_of_shipped(folder, "maps");
    folder_visit(folder, add_file, &maps);
    return maps;
}

void shipped_map_describe(ShippedMap *shipped, const Map *map) {
    shipped->modes = modes_for_map(map);
    shipped->players = map->players;
}

bool shipped_map_suits(const ShippedMap *shipped, const Mode *mode) {
    return modes_contain(shipped->modes, mode) && shipped->modes.by_default->race == mode->race &&
           (mode->race ? shipped->players == 0 : shipped->players > 1);
}

double map_ranking_cost(MapRanking ranking, const char *name, int32_t made_for, bool is_preferred) {
    const double ratio = made_for > 0 ? (double)made_for / MAX(ranking.players, 2) : 1;
    const double misfit = MAX(ratio, 1 / ratio);
    if (misfit > GOOD_MISFIT) {
        return misfit <= WORST_MISFIT ? misfit : -1;
    }
    return (double)(hash_bytes(ranking.seed, name, strlen(name)) % 1000) / 1000 + !is_preferred;
}

void shipped_maps_pick(const Mode *mode, MapRanking ranking, const char *last,
                       char name[MAP_NAME_SIZE]) {
    text_copy(name, MAP_NAME_SIZE, mode->default_map);
    const ShippedMaps maps = shipped_maps_list();
    double lowest = 2 * WORST_MISFIT;
    for (int32_t i = 0; i < maps.count; i++) {
        ShippedMap *shipped = &maps.items[i];
        Error error;
        Map *map = map_load_shipped(shipped->name, &error);
        if (map != NULL) {
            shipped_map_describe(shipped, map);
        }
        map_destroy(map);
        const bool is_preferred = last[0] == '\0' && text_equal(shipped->name, mode->default_map);
        const double fit = map_ranking_cost(ranking, shipped->name, shipped->players, is_preferred);
        const double cost = fit + (text_equal(shipped->name, last) ? WORST_MISFIT : 0);
        if (shipped_map_suits(shipped, mode) && fit >= 0 && cost < lowest) {
            lowest = cost;
            text_copy(name, MAP_NAME_SIZE, shipped->name);
        }
    }
    free(maps.items);
}
