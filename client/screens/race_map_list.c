#include "client/screens/race_map_list.h"

#include "shared/base/folder.h"
#include "shared/base/log.h"
#include "shared/base/system_paths.h"
#include "shared/base/text.h"
#include "shared/replay/run/run_file.h"

static RaceMap *find_or_add(RaceMapList *list, uint64_t hash, const char *name) {
    for (int32_t i = 0; i < list->maps.count; i++) {
        if (list->maps.items[i].hash == hash) {
            return &list->maps.items[i];
        }
    }
    RaceMap *race_map = LIST_ADD(list->maps);
    *race_map = (RaceMap){.hash = hash};
    text_copy(race_map->name, sizeof race_map->name, name);
    return race_map;
}

static void consider_shipped(const char *file, void *context) {
    if (!path_has_extension(file, ".run")) {
        return;
    }
    char path[PATH_SIZE];
    path_of_shipped(path, "maps/%s", file);
    Error error;
    Run *run = run_load(path, &error);
    if (run == NULL) {
        log_alert("%s", error.text);
        return;
    }
    RaceMap *race_map = find_or_add(context, run->map_hash, run->map_name);
    run_destroy(race_map->author);
    race_map->author = run;
}

static void empty(RaceMapList *list) {
    while (list->maps.count > 0) {
        run_destroy(list->maps.items[--list->maps.count].author);
    }
}

void race_map_list_scan(RaceMapList *list, RunLibrary *library, const Map *present) {
    const uint64_t shown = list->maps.count > 0 ? list->maps.items[list->shown].hash : 0;
    empty(list);
    if (present != NULL) {
        find_or_add(list, map_hash(present), present->name);
    }
    const RunMaps maps = run_library_maps(library);
    for (int32_t i = 0; i < maps.count; i++) {
        find_or_add(list, maps.items[i].hash, maps.items[i].name);
    }
    free(maps.items);
    char folder[PATH_SIZE];
    path_of_shipped(folder, "maps");
    folder_visit(folder, consider_shipped, list);
    for (int32_t i = 0; i < list->maps.count; i++) {
        run_library_open_map(library, list->maps.items[i].hash);
    }
    race_map_list_show(list, library, shown);
}

void race_map_list_release(RaceMapList *list) {
    empty(list);
    free(list->maps.items);
    free(list->bests.items);
}

static void find_bests(RaceMapList *list, RunLibrary *library) {
    const RunEntries *entries = run_library_runs(library, list->maps.items[list->shown].hash);
    LIST(LeaderboardKey) boards = {0};
    list->bests.count = 0;
    for (int32_t i = 0; i < entries->count; i++) {
        const LeaderboardKey board = entries->items[i].board;
        int32_t at = 0;
        while (at < boards.count && !leaderboard_keys_equal(boards.items[at], board)) {
            at++;
        }
        if (at == boards.count) {
            *LIST_ADD(boards) = board;
            const PersonalBests *bests = run_library_bests(library, board);
            if (bests->split_count > 0) {
                *LIST_ADD(list->bests) = bests->best;
            }
        }
    }
    free(boards.items);
    list->revision = run_library_revision(library);
}

void race_map_list_show(RaceMapList *list, RunLibrary *library, uint64_t map_hash) {
    list->shown = 0;
    for (int32_t i = 0; i < list->maps.count; i++) {
        list->shown = list->maps.items[i].hash == map_hash ? i : list->shown;
    }
    if (list->maps.count > 0) {
        find_bests(list, library);
    }
}

void race_map_list_update(RaceMapList *list, RunLibrary *library) {
    if (list->maps.count > 0 && list->revision != run_library_revision(library)) {
        find_bests(list, library);
    }
}

const RaceMap *race_map_list_shown(const RaceMapList *list) {
    return list->maps.count > 0 ? &list->maps.items[list->shown] : NULL;
}

const Run *race_map_list_author_run(const RaceMapList *list, RunId id) {
    for (int32_t i = 0; i < list->maps.count; i++) {
        const Run *author = list->maps.items[i].author;
        if (author != NULL && run_ids_equal(author->id, id)) {
            return author;
        }
    }
    return NULL;
}

bool race_map_list_is_best(const RaceMapList *list, RunId id) {
    for (int32_t i = 0; i < list->bests.count; i++) {
        if (run_ids_equal(list->bests.items[i], id)) {
            return true;
        }
    }
    return false;
}
