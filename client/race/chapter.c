#include "race/chapter.h"

#include "base/log.h"
#include "base/text.h"
#include "replay/run_file.h"
#include "sim/race.h"

#include <stdio.h>
#include <string.h>

enum { CHOSEN_VERSION = 1, LIST_MAX_BYTES = 64 << 20 };

static const char CHOSEN_FILE[] = "ghosts.json";

void chapter_path(const Chapter *chapter, const char *name, char path[PATH_SIZE]) {
    snprintf(path, PATH_SIZE, "%s/%s", chapter->folder, name);
}

bool chapter_read(const Chapter *chapter, const char *name, int32_t version, cJSON **json) {
    char path[PATH_SIZE];
    chapter_path(chapter, name, path);
    *json = NULL;
    if (chapter->folder[0] == '\0' || !file_exists(path)) {
        return true;
    }
    Error error;
    *json = json_load(path, LIST_MAX_BYTES, &error);
    const double found = json_number_or(*json, "version", 0);
    if (found >= 1 && found <= version) {
        return true;
    }
    if (*json != NULL) {
        error_set(&error, "%s %s", path,
                  found > version ? "is from a later Hookline" : "has no version");
    }
    log_warning("%s; it is left as it is", error.text);
    cJSON_Delete(*json);
    *json = NULL;
    return false;
}

void chapter_write(const Chapter *chapter, const char *name, cJSON *json) {
    char path[PATH_SIZE];
    chapter_path(chapter, name, path);
    Error error;
    if (chapter->folder[0] != '\0' &&
        !(folder_create(chapter->folder, &error) && json_save(path, json, &error))) {
        log_warning("%s", error.text);
    }
    cJSON_Delete(json);
}

LogEntry *chapter_find(const Chapter *chapter, RunId id) {
    for (int32_t i = 0; i < chapter->entries.count; i++) {
        if (run_ids_equal(chapter->entries.items[i].id, id)) {
            return &chapter->entries.items[i];
        }
    }
    return NULL;
}

static LogEntry entry_of(const Run *run) {
    LogEntry entry = {.id = run->id,
                      .date = run->date,
                      .board = run_board(run),
                      .time_ns = run_is_finished(run) ? run_time_ns(run) : ns_of_steps(run->steps),
                      .finished = run_is_finished(run),
                      .edited = run->edited};
    text_copy(entry.name, sizeof entry.name, run->profile.name);
    text_copy(entry.map_name, sizeof entry.map_name, run->map_name);
    return entry;
}

// Before those of the same second, which came earlier.
static void insert(LogEntries *entries, const LogEntry *entry) {
    LogEntry *place = LIST_ADD(*entries);
    for (; place > entries->items && place[-1].date <= entry->date; place--) {
        *place = place[-1];
    }
    *place = *entry;
}

static void drop(LogEntries *entries, LogEntry *entry) {
    run_destroy(entry->held);
    entries->count--;
    memmove(entry, entry + 1, (size_t)(entries->items + entries->count - entry) * sizeof *entry);
}

// --- Reading the folder

static bool is_known(const Chapter *chapter, const char *name, uint64_t stamp) {
    for (int32_t i = 0; i < chapter->entries.count; i++) {
        const LogEntry *entry = &chapter->entries.items[i];
        if (entry->stamp == stamp && text_equal(entry->file, name)) {
            return true;
        }
    }
    for (int32_t i = 0; i < chapter->refused.count; i++) {
        if (chapter->refused.items[i] == stamp) {
            return true;
        }
    }
    return false;
}

static bool admit(Chapter *chapter, const char *path, uint64_t stamp, Error *error) {
    Run *run = run_load(path, error);
    if (run == NULL) {
        return false;
    }
    LogEntry entry = entry_of(run);
    run_destroy(run);
    if (entry.board.map_hash != chapter->map_hash) {
        return FAIL(error, "%s is a run on another map", path);
    }
    const LogEntry *twin = chapter_find(chapter, entry.id);
    if (twin != NULL) {
        return FAIL(error, "%s has the same id as %s", path, twin->file);
    }
    snprintf(entry.file, sizeof entry.file, "%s", path_file_name(path));
    entry.stamp = stamp;
    insert(&chapter->entries, &entry);
    return true;
}

static void visit_file(const char *name, void *context) {
    Chapter *chapter = context;
    const char *dot = strrchr(name, '.');
    if (dot == NULL || !text_equal(dot, ".run")) {
        return;
    }
    char path[PATH_SIZE];
    chapter_path(chapter, name, path);
    const uint64_t stamp = file_stamp(path);
    Error error;
    if (!is_known(chapter, name, stamp) && !admit(chapter, path, stamp, &error)) {
        log_warning("%s; it is left as it is", error.text);
        *LIST_ADD(chapter->refused) = stamp;
    }
}

static void read_chosen(Chapter *chapter) {
    cJSON *json = NULL;
    chapter_read(chapter, CHOSEN_FILE, CHOSEN_VERSION, &json);
    const cJSON *item = NULL;
    cJSON_ArrayForEach (item, json_get(json, "chosen")) {
        RunId id;
        const bool valid = cJSON_IsString(item) && run_id_parse(item->valuestring, &id);
        LogEntry *entry = valid ? chapter_find(chapter, id) : NULL;
        if (entry != NULL) {
            entry->chosen = true;
        }
    }
    cJSON_Delete(json);
}

bool chapter_scan(Chapter *chapter) {
    if (chapter->folder[0] == '\0') {
        return false;
    }
    LogEntries *entries = &chapter->entries;
    const int32_t before = entries->count;
    for (int32_t i = before - 1; i >= 0; i--) {
        char path[PATH_SIZE];
        chapter_path(chapter, entries->items[i].file, path);
        if (file_stamp(path) != entries->items[i].stamp) {
            drop(entries, &entries->items[i]);
        }
    }
    const int32_t kept = entries->count;
    folder_visit(chapter->folder, visit_file, chapter);
    read_chosen(chapter);
    const bool changed = kept != before || kept != entries->count;
    chapter->changed |= changed;
    return changed;
}

void chapter_folder(const char *root, uint64_t map_hash, char path[PATH_SIZE]) {
    snprintf(path, PATH_SIZE, "%s/%016llx", root, (unsigned long long)map_hash);
}

Chapter *chapter_open(const char *root, uint64_t map_hash) {
    Chapter *chapter = NEW(Chapter);
    chapter->map_hash = map_hash;
    if (root[0] != '\0') {
        chapter_folder(root, map_hash, chapter->folder);
    }
    chapter->indexed = chapter_read_index(chapter);
    chapter_scan(chapter);
    return chapter;
}

void chapter_close(Chapter *chapter) {
    if (chapter->indexed && chapter->changed) {
        chapter_write_index(chapter);
    }
    for (int32_t i = 0; i < chapter->entries.count; i++) {
        run_destroy(chapter->entries.items[i].held);
    }
    free(chapter->entries.items);
    free(chapter->refused.items);
    map_destroy(chapter->map);
    free(chapter);
}

// --- Changing it

static bool write_run(const Chapter *chapter, const Run *run, bool replaces, LogEntry *entry,
                      Error *error) {
    char path[PATH_SIZE];
    chapter_path(chapter, entry->file, path);
    if (!replaces && file_exists(path)) {
        return FAIL(error, "%s is in the way, and is left as it is", path);
    }
    if (!folder_create(chapter->folder, error) || !run_save(run, path, error)) {
        return false;
    }
    entry->stamp = file_stamp(path);
    return true;
}

bool chapter_save(Chapter *chapter, const Run *run, Error *error) {
    LogEntry *former = chapter_find(chapter, run->id);
    LogEntry entry = entry_of(run);
    snprintf(entry.file, sizeof entry.file, "%s.run", run_id_text(run->id).text);
    if (former != NULL) {
        memcpy(entry.file, former->file, sizeof entry.file);
        entry.chosen = former->chosen;
    }
    if (chapter->folder[0] == '\0') {
        entry.held = run_copy(run);
    } else if (!write_run(chapter, run, former != NULL, &entry, error)) {
        return false;
    }
    if (former != NULL) {
        drop(&chapter->entries, former);
    }
    insert(&chapter->entries, &entry);
    chapter->changed = true;
    return true;
}

void chapter_admit(Chapter *chapter, const Run *run) {
    if (chapter_find(chapter, run->id) != NULL) {
        return;
    }
    LogEntry entry = entry_of(run);
    snprintf(entry.file, sizeof entry.file, "%s.run", run_id_text(run->id).text);
    char path[PATH_SIZE];
    chapter_path(chapter, entry.file, path);
    if (chapter->folder[0] == '\0') {
        entry.held = run_copy(run);
    } else {
        entry.stamp = file_stamp(path);
    }
    insert(&chapter->entries, &entry);
    chapter->changed = true;
}

bool chapter_take(const Chapter *chapter, const char *path, Error *error) {
    char home[PATH_SIZE];
    chapter_path(chapter, path_file_name(path), home);
    if (file_exists(home)) {
        return FAIL(error, "%s cannot be moved to %s, which exists", path, home);
    }
    Bytes bytes;
    if (!file_read(path, RUN_MAX_BYTES, &bytes, error)) {
        return false;
    }
    const bool done = folder_create(chapter->folder, error) &&
                      file_write(home, bytes.data, bytes.size, error) && file_remove(path, error);
    free(bytes.data);
    return done;
}

bool chapter_delete(Chapter *chapter, LogEntry *entry, Error *error) {
    char path[PATH_SIZE];
    chapter_path(chapter, entry->file, path);
    if (entry->held == NULL && file_exists(path) && !file_remove(path, error)) {
        return false;
    }
    drop(&chapter->entries, entry);
    return true;
}

void chapter_choose(Chapter *chapter, LogEntry *entry, bool chosen) {
    entry->chosen = chosen;
    cJSON *json = NULL;
    if (!chapter_read(chapter, CHOSEN_FILE, CHOSEN_VERSION, &json)) {
        return;
    }
    cJSON_Delete(json);
    json = cJSON_CreateObject();
    cJSON_AddNumberToObject(json, "version", CHOSEN_VERSION);
    cJSON *list = cJSON_AddArrayToObject(json, "chosen");
    for (int32_t i = 0; i < chapter->entries.count; i++) {
        const LogEntry *other = &chapter->entries.items[i];
        if (other->chosen) {
            cJSON_AddItemToArray(list, cJSON_CreateString(run_id_text(other->id).text));
        }
    }
    chapter_write(chapter, CHOSEN_FILE, json);
}
