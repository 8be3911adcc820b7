#include "race/chapter.h"

#include "base/log.h"
#include "base/text.h"
#include "replay/run_file.h"
#include "sim/race.h"

#include <stdio.h>
#include <string.h>

void chapter_path(const Chapter *chapter, const char *name, char path[PATH_SIZE]) {
    snprintf(path, PATH_SIZE, "%s/%s", chapter->folder, name);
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
static LogEntry *insert(LogEntries *entries, const LogEntry *entry) {
    LogEntry *place = LIST_ADD(*entries);
    for (; place > entries->items && place[-1].date <= entry->date; place--) {
        *place = place[-1];
    }
    *place = *entry;
    return place;
}

void chapter_drop(Chapter *chapter, LogEntry *entry) {
    LogEntries *entries = &chapter->entries;
    chapter->changed = true;
    run_destroy(entry->held);
    entries->count--;
    memmove(entry, entry + 1, (size_t)(entries->items + entries->count - entry) * sizeof *entry);
}

// --- Reading the folder

static bool is_known(const Chapter *chapter, const char *name, uint64_t stamp) {
    for (int32_t i = 0; i < chapter->entries.count; i++) {
        const LogEntry *entry = &chapter->entries.items[i];
        if ((entry->stamp == stamp || entry->held != NULL) && text_equal(entry->file, name)) {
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
    if (!path_has_extension(name, ".run")) {
        return;
    }
    char path[PATH_SIZE];
    chapter_path(chapter, name, path);
    const uint64_t stamp = file_stamp(path);
    Error error;
    if (!is_known(chapter, name, stamp) && !admit(chapter, path, stamp, &error)) {
        log_alert("%s; it is left as it is", error.text);
        *LIST_ADD(chapter->refused) = stamp;
    }
}

// Returns whether a choice has changed.
static bool read_chosen(Chapter *chapter) {
    RunIds chosen = {0};
    Error error;
    const bool read = chosen_read(chapter->folder, &chosen, &error);
    if (!read && !chapter->chosen_failed) {
        log_alert("%s; it is left as it is", error.text);
    }
    chapter->chosen_failed = !read;
    bool changed = false;
    for (int32_t i = 0; read && i < chapter->entries.count; i++) {
        LogEntry *entry = &chapter->entries.items[i];
        const bool listed = run_ids_find(&chosen, entry->id) >= 0;
        changed |= entry->chosen != listed;
        entry->chosen = listed;
    }
    free(chosen.items);
    return changed;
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
        if (entries->items[i].held == NULL && file_stamp(path) != entries->items[i].stamp) {
            chapter_drop(chapter, &entries->items[i]);
        }
    }
    const int32_t kept = entries->count;
    folder_visit(chapter->folder, visit_file, chapter);
    const bool changed = kept != before || kept != entries->count;
    chapter->changed |= changed;
    return (chapter->saving_choices == 0 && read_chosen(chapter)) || changed;
}

void chapter_folder(const char *root, uint64_t map_hash, char path[PATH_SIZE]) {
    snprintf(path, PATH_SIZE, "%s/%016llx", root, (unsigned long long)map_hash);
}

Chapter *chapter_open(const char *root, uint64_t map_hash) {
    Chapter *chapter = NEW(Chapter);
    chapter->map_hash = map_hash;
    if (root[0] != '\0') {
        chapter_folder(root, map_hash, chapter->folder);
        folder_clear_drafts(chapter->folder);
        chapter_read_index(chapter);
    }
    chapter_scan(chapter);
    return chapter;
}

void chapter_close(Chapter *chapter) {
    if (chapter->folder[0] != '\0' && chapter->changed) {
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

LogEntry *chapter_hold(Chapter *chapter, const Run *run, const char *name) {
    LogEntry entry = entry_of(run);
    snprintf(entry.file, sizeof entry.file, "%s", name);
    entry.held = run_copy(run);
    return insert(&chapter->entries, &entry);
}

void chapter_note_written(Chapter *chapter, LogEntry *entry) {
    char path[PATH_SIZE];
    chapter_path(chapter, entry->file, path);
    entry->stamp = file_stamp(path);
    run_destroy(entry->held);
    entry->held = NULL;
    chapter->changed = true;
}
