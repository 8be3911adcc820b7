#include "client/storage/map_runs.h"

#include "client/storage/run_index.h"
#include "shared/base/file_write.h"
#include "shared/base/folder.h"
#include "shared/base/log.h"
#include "shared/base/text.h"
#include "shared/replay/run/run_file.h"
#include "shared/sim/race.h"

#include <stdio.h>
#include <string.h>

void map_runs_path(const MapRuns *map_runs, const char *name, char path[PATH_SIZE]) {
    snprintf(path, PATH_SIZE, "%s/%s", map_runs->folder, name);
}

RunEntry *map_runs_find(const MapRuns *map_runs, RunId id) {
    for (int32_t i = 0; i < map_runs->entries.count; i++) {
        if (run_ids_equal(map_runs->entries.items[i].id, id)) {
            return &map_runs->entries.items[i];
        }
    }
    return NULL;
}

static RunEntry entry_of(const Run *run) {
    RunEntry entry = {.id = run->id,
                      .date = run->date,
                      .board = run_leaderboard_key(run),
                      .time_ns = run_is_finished(run) ? run_time_ns(run) : steps_to_ns(run->steps),
                      .finished = run_is_finished(run),
                      .edited = run->edited};
    text_copy(entry.name, sizeof entry.name, run->profile.name);
    text_copy(entry.map_name, sizeof entry.map_name, run->map_name);
    return entry;
}

// It goes before entries of the same second, which were added earlier.
static RunEntry *insert(RunEntries *entries, const RunEntry *entry) {
    RunEntry *place = LIST_ADD(*entries);
    for (; place > entries->items && place[-1].date <= entry->date; place--) {
        *place = place[-1];
    }
    *place = *entry;
    return place;
}

void map_runs_drop(MapRuns *map_runs, RunEntry *entry) {
    RunEntries *entries = &map_runs->entries;
    map_runs->changed = true;
    run_destroy(entry->held);
    entries->count--;
    memmove(entry, entry + 1, (size_t)(entries->items + entries->count - entry) * sizeof *entry);
}

// --- Reading the folder

static bool is_refused(const MapRuns *map_runs, uint64_t stamp) {
    for (int32_t i = 0; i < map_runs->refused.count; i++) {
        if (map_runs->refused.items[i] == stamp) {
            return true;
        }
    }
    return false;
}

bool map_runs_refuse(MapRuns *map_runs, uint64_t stamp) {
    const bool is_new = !is_refused(map_runs, stamp);
    if (is_new) {
        *LIST_ADD(map_runs->refused) = stamp;
    }
    return is_new;
}

static bool is_known(const MapRuns *map_runs, const char *name, uint64_t stamp) {
    for (int32_t i = 0; i < map_runs->entries.count; i++) {
        const RunEntry *entry = &map_runs->entries.items[i];
        if ((entry->stamp == stamp || entry->held != NULL) && text_equal(entry->file, name)) {
            return true;
        }
    }
    return is_refused(map_runs, stamp);
}

static bool add_file(MapRuns *map_runs, const char *path, uint64_t stamp, Error *error) {
    Run *run = run_load(path, error);
    if (run == NULL) {
        return false;
    }
    RunEntry entry = entry_of(run);
    run_destroy(run);
    if (entry.board.map_hash != map_runs->map_hash) {
        return FAIL(error, "%s is a run on another map", path);
    }
    const RunEntry *same_id = map_runs_find(map_runs, entry.id);
    if (same_id != NULL) {
        return FAIL(error, "%s has the same id as %s", path, same_id->file);
    }
    snprintf(entry.file, sizeof entry.file, "%s", path_file_name(path));
    entry.stamp = stamp;
    insert(&map_runs->entries, &entry);
    return true;
}

static void visit_file(const char *name, void *context) {
    MapRuns *map_runs = context;
    if (!path_has_extension(name, RUN_SUFFIX)) {
        return;
    }
    char path[PATH_SIZE];
    map_runs_path(map_runs, name, path);
    const uint64_t stamp = file_change_stamp(path);
    Error error;
    if (!is_known(map_runs, name, stamp) && !add_file(map_runs, path, stamp, &error)) {
        log_alert("%s; it is left as it is", error.text);
        map_runs_refuse(map_runs, stamp);
    }
}

// Returns whether a choice has changed.
static bool read_chosen(MapRuns *map_runs) {
    RunIds chosen = {0};
    Error error;
    const bool read = chosen_read(map_runs->folder, &chosen, &error);
    if (!read && !map_runs->chosen_failed) {
        log_alert("%s; it is left as it is", error.text);
    }
    map_runs->chosen_failed = !read;
    bool changed = false;
    for (int32_t i = 0; read && i < map_runs->entries.count; i++) {
        RunEntry *entry = &map_runs->entries.items[i];
        const bool listed = run_ids_find(&chosen, entry->id) >= 0;
        changed |= entry->chosen != listed;
        entry->chosen = listed;
    }
    free(chosen.items);
    return changed;
}

bool map_runs_scan(MapRuns *map_runs) {
    if (map_runs->folder[0] == '\0') {
        return false;
    }
    RunEntries *entries = &map_runs->entries;
    const int32_t before = entries->count;
    for (int32_t i = before - 1; i >= 0; i--) {
        char path[PATH_SIZE];
        map_runs_path(map_runs, entries->items[i].file, path);
        if (entries->items[i].held == NULL && file_change_stamp(path) != entries->items[i].stamp) {
            map_runs_drop(map_runs, &entries->items[i]);
        }
    }
    const int32_t kept = entries->count;
    folder_visit(map_runs->folder, visit_file, map_runs);
    const bool changed = kept != before || kept != entries->count;
    map_runs->changed |= changed;
    return (map_runs->saving_choices == 0 && read_chosen(map_runs)) || changed;
}

void map_runs_folder(const char *root, uint64_t map_hash, char path[PATH_SIZE]) {
    snprintf(path, PATH_SIZE, "%s/%016llx", root, (unsigned long long)map_hash);
}

MapRuns *map_runs_open(const char *root, uint64_t map_hash) {
    MapRuns *map_runs = NEW(MapRuns);
    map_runs->map_hash = map_hash;
    if (root[0] != '\0') {
        map_runs_folder(root, map_hash, map_runs->folder);
        folder_remove_temp_files(map_runs->folder);
        run_index_read(map_runs->folder, map_hash, &map_runs->entries);
    }
    map_runs_scan(map_runs);
    return map_runs;
}

void map_runs_close(MapRuns *map_runs) {
    if (map_runs->folder[0] != '\0' && map_runs->changed) {
        run_index_write(map_runs->folder, &map_runs->entries);
    }
    for (int32_t i = 0; i < map_runs->entries.count; i++) {
        run_destroy(map_runs->entries.items[i].held);
    }
    free(map_runs->entries.items);
    free(map_runs->refused.items);
    map_destroy(map_runs->map);
    free(map_runs);
}

// --- Changing it

RunEntry *map_runs_hold(MapRuns *map_runs, const Run *run, const char *name) {
    RunEntry entry = entry_of(run);
    snprintf(entry.file, sizeof entry.file, "%s", name);
    entry.held = run_copy(run);
    return insert(&map_runs->entries, &entry);
}

void map_runs_mark_written(MapRuns *map_runs, RunEntry *entry) {
    char path[PATH_SIZE];
    map_runs_path(map_runs, entry->file, path);
    entry->stamp = file_change_stamp(path);
    run_destroy(entry->held);
    entry->held = NULL;
    map_runs->changed = true;
}
