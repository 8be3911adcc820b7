#include "client/screens/race_map_list.h"

#include "shared/base/folder.h"
#include "shared/base/log.h"
#include "shared/base/system_paths.h"
#include "shared/base/text.h"
#include "shared/replay/run/run_file.h"

static RaceMap *find_or_add(RaceMapList *list, uint64_t hash, const char *name) {
    for (int32_t i = 0; i < list->known.count; i++) {
        if (list->known.items[i].hash == hash) {
            return &list->known.items[i];
        }
    }
    RaceMap *race_map = LIST_ADD(list->known);
    *race_map = (RaceMap){.hash = hash};
    text_copy(race_map->name, sizeof race_map->name, name);
    return race_map;
}

static void consider_shipped(const char *file, void *context) {
    if (!path_has_extension(file, RUN_SUFFIX)) {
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
    while (list->known.count > 0) {
        run_destroy(list->known.items[--list->known.count].author);
    }
}

static bool is_current(const RaceMap *version, const MapList *files) {
    const ListedMap *file = map_list_find_version(files, version->name, version->hash);
    return version->is_present || version->author != NULL ||
           (file != NULL && file->hash == version->hash);
}

// The version that is being raced, is shipped or has a file. Failing those, the last played.
static RaceMap current_version(const RaceMapList *list, const MapList *files,
                               const RaceMap *version) {
    if (is_current(version, files)) {
        return *version;
    }
    const RaceMap *last_played = version;
    for (const RaceMap *other = list->known.items; other < list->known.items + list->known.count;
         other++) {
        if (text_equal_ignoring_case(other->name, version->name)) {
            if (is_current(other, files)) {
                return *other;
            }
            last_played = MIN(last_played, other);
        }
    }
    RaceMap current = *last_played;
    const ListedMap *file = map_list_find(files, current.name);
    current.hash = file != NULL && file->condition == MAP_PLAYABLE ? file->hash : current.hash;
    return current;
}

// -1 if there is none.
static int32_t index_of(const RaceMapList *list, uint64_t hash) {
    int32_t index = list->maps.count - 1;
    while (index >= 0 && list->maps.items[index].hash != hash) {
        index--;
    }
    return index;
}

static void list_current_versions(RaceMapList *list, RunLibrary *library, const MapList *files) {
    RaceMap shown = list->maps.count > 0 ? list->maps.items[list->shown] : (RaceMap){0};
    list->maps.count = 0;
    for (int32_t i = 0; i < list->known.count; i++) {
        const RaceMap current = current_version(list, files, &list->known.items[i]);
        if (index_of(list, current.hash) < 0) {
            *LIST_ADD(list->maps) = current;
            run_library_open_map(library, current.hash);
        }
        shown.hash = shown.hash == list->known.items[i].hash ? current.hash : shown.hash;
    }
    list->read_count = map_list_read_count(files);
    race_map_list_show(list, library, shown.hash);
}

void race_map_list_scan(RaceMapList *list, RunLibrary *library, const MapList *files,
                        const Map *present) {
    empty(list);
    if (present != NULL) {
        find_or_add(list, map_hash(present), present->name)->is_present = true;
    }
    const RunMaps maps = run_library_maps(library);
    for (int32_t i = 0; i < maps.count; i++) {
        find_or_add(list, maps.items[i].hash, maps.items[i].name);
    }
    free(maps.items);
    char folder[PATH_SIZE];
    path_of_shipped(folder, "maps");
    folder_visit(folder, consider_shipped, list);
    list_current_versions(list, library, files);
}

void race_map_list_release(RaceMapList *list) {
    empty(list);
    free(list->known.items);
    free(list->maps.items);
    free(list->versions.items);
    free(list->bests.items);
}

static void add_bests(RaceMapList *list, RunLibrary *library, uint64_t map_hash) {
    const RunEntries *entries = run_library_runs(library, map_hash);
    LIST(LeaderboardKey) boards = {0};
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
}

static void read_shown(RaceMapList *list, RunLibrary *library) {
    const RaceMap *shown = &list->maps.items[list->shown];
    free(list->versions.items);
    list->versions = run_library_versions(library, shown->hash, shown->name);
    list->bests.count = 0;
    for (int32_t i = 0; i < list->versions.count; i++) {
        add_bests(list, library, list->versions.items[i].hash);
    }
    list->revision = run_library_revision(library);
}

void race_map_list_show(RaceMapList *list, RunLibrary *library, uint64_t map_hash) {
    list->shown = MAX(index_of(list, map_hash), 0);
    if (list->maps.count > 0) {
        read_shown(list, library);
    }
}

void race_map_list_update(RaceMapList *list, RunLibrary *library, const MapList *files) {
    if (list->read_count != map_list_read_count(files)) {
        list_current_versions(list, library, files);
    } else if (list->maps.count > 0 && list->revision != run_library_revision(library)) {
        read_shown(list, library);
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
