#include "race/logbook.h"

#include "base/log.h"
#include "base/text.h"
#include "map/load.h"
#include "map/pack.h"
#include "race/chapter.h"
#include "replay/run_file.h"

#include <stdio.h>
#include <string.h>

static const char MAP_FILE[] = "map.hlmap";

typedef struct {
    Board board;
    Bests bests;
    char file[64];
    uint64_t stamp; // of the file, when it was last read or written
    bool damaged;
} Standing;

struct Logbook {
    char folder[PATH_SIZE];
    LIST(Chapter *) chapters;
    LIST(Standing *) standings;
    uint64_t revision;
};

Logbook *logbook_open(const char *folder) {
    Logbook *logbook = NEW(Logbook);
    snprintf(logbook->folder, PATH_SIZE, "%s", folder != NULL ? folder : "");
    return logbook;
}

void logbook_close(Logbook *logbook) {
    if (logbook == NULL) {
        return;
    }
    for (int32_t i = 0; i < logbook->chapters.count; i++) {
        chapter_close(logbook->chapters.items[i]);
    }
    for (int32_t i = 0; i < logbook->standings.count; i++) {
        free(logbook->standings.items[i]);
    }
    free((void *)logbook->chapters.items);
    free((void *)logbook->standings.items);
    free(logbook);
}

uint64_t logbook_revision(const Logbook *logbook) {
    return logbook->revision;
}

static Chapter *chapter_of(Logbook *logbook, uint64_t map_hash) {
    for (int32_t i = 0; i < logbook->chapters.count; i++) {
        if (logbook->chapters.items[i]->map_hash == map_hash) {
            return logbook->chapters.items[i];
        }
    }
    Chapter *chapter = chapter_open(logbook->folder, map_hash);
    *LIST_ADD(logbook->chapters) = chapter;
    return chapter;
}

// --- Maps

// A run that lies beside the maps' folders is moved into its own.
static void file_stray(Logbook *logbook, const char *name) {
    char path[PATH_SIZE];
    snprintf(path, sizeof path, "%s/%s", logbook->folder, name);
    Error error;
    Run *run = run_load(path, &error);
    const bool known = run != NULL && logbook_find(logbook, run->map_hash, run->id) != NULL;
    if (known) {
        log_warning("%s is left as it is: there is a run with its id already", path);
    } else if (run == NULL || !chapter_take(chapter_of(logbook, run->map_hash), path, &error)) {
        log_warning("%s; it is left as it is", error.text);
    }
    run_destroy(run);
}

static void visit_folder(const char *name, void *context) {
    uint8_t bytes[sizeof(uint64_t)];
    const char *dot = strrchr(name, '.');
    if (text_to_bytes(name, bytes, sizeof bytes)) {
        chapter_of(context, strtoull(name, NULL, 16));
    } else if (dot != NULL && text_equal(dot, ".run")) {
        file_stray(context, name);
    }
}

static int by_date(const void *a, const void *b) {
    const LoggedMap *first = a;
    const LoggedMap *second = b;
    return (first->date < second->date) - (first->date > second->date);
}

LoggedMaps logbook_maps(Logbook *logbook) {
    if (logbook->folder[0] != '\0') {
        folder_visit(logbook->folder, visit_folder, logbook);
    }
    LoggedMaps maps = {0};
    for (int32_t i = 0; i < logbook->chapters.count; i++) {
        Chapter *chapter = logbook->chapters.items[i];
        logbook->revision += chapter_scan(chapter);
        if (chapter->entries.count > 0) {
            const LogEntry *newest = chapter->entries.items;
            LoggedMap *map = LIST_ADD(maps);
            *map = (LoggedMap){chapter->map_hash, "", newest->date};
            text_copy(map->name, sizeof map->name, newest->map_name);
        }
    }
    if (maps.count > 1) {
        qsort(maps.items, (size_t)maps.count, sizeof *maps.items, by_date);
    }
    return maps;
}

bool logbook_keep_map(Logbook *logbook, const Map *map, Error *error) {
    Chapter *chapter = chapter_of(logbook, map_hash(map));
    if (chapter->folder[0] == '\0') {
        chapter->map = chapter->map != NULL ? chapter->map : map_copy(map);
        return true;
    }
    char path[PATH_SIZE];
    chapter_path(chapter, MAP_FILE, path);
    if (file_exists(path)) {
        return true;
    }
    const Bytes packed = map_pack(map);
    const Bytes small = pack_compress(packed);
    const bool done =
        folder_create(chapter->folder, error) && file_write(path, small.data, small.size, error);
    free(packed.data);
    free(small.data);
    return done;
}

static Map *unpack_map(const char *path, Error *error) {
    Bytes small;
    Bytes packed;
    if (!file_read(path, PACK_MAX_BYTES, &small, error)) {
        return NULL;
    }
    Map *map = NULL;
    if (pack_decompress(small, &packed, error)) {
        map = map_unpack(packed.data, packed.size, error);
        free(packed.data);
    }
    free(small.data);
    if (map == NULL) {
        error_add_context(error, "%s", path);
    }
    return map;
}

Map *logbook_load_map(Logbook *logbook, const Run *run, Error *error) {
    Map *shipped = map_load_shipped(run->map_name, error);
    if (shipped != NULL && map_hash(shipped) == run->map_hash) {
        return shipped;
    }
    map_destroy(shipped);
    const Chapter *chapter = chapter_of(logbook, run->map_hash);
    if (chapter->map != NULL) {
        return map_copy(chapter->map);
    }
    char path[PATH_SIZE];
    chapter_path(chapter, MAP_FILE, path);
    if (chapter->folder[0] == '\0' || !file_exists(path)) {
        error_set(error, "its version of the map %s is not here: race on it once", run->map_name);
        return NULL;
    }
    return unpack_map(path, error);
}

// --- Runs

const LogEntries *logbook_runs(Logbook *logbook, uint64_t map_hash) {
    return &chapter_of(logbook, map_hash)->entries;
}

const LogEntry *logbook_find(Logbook *logbook, uint64_t map_hash, RunId id) {
    return chapter_find(chapter_of(logbook, map_hash), id);
}

static LogEntry *require(const Chapter *chapter, RunId id, Error *error) {
    LogEntry *entry = chapter_find(chapter, id);
    if (entry == NULL) {
        error_set(error, "there is no run %s on this map", run_id_text(id).text);
    }
    return entry;
}

Run *logbook_load(Logbook *logbook, uint64_t map_hash, RunId id, Error *error) {
    const Chapter *chapter = chapter_of(logbook, map_hash);
    const LogEntry *entry = require(chapter, id, error);
    if (entry == NULL) {
        return NULL;
    }
    char path[PATH_SIZE];
    chapter_path(chapter, entry->file, path);
    return entry->held != NULL ? run_copy(entry->held) : run_load(path, error);
}

// A file that someone has named is theirs.
static bool may_go(const LogEntry *entry) {
    char name[RUN_FILE_SIZE];
    snprintf(name, sizeof name, "%s.run", run_id_text(entry->id).text);
    return !entry->finished && !entry->edited && !entry->chosen && text_equal(entry->file, name);
}

static void prune(Chapter *chapter) {
    int32_t count = 0;
    for (int32_t i = 0; i < chapter->entries.count; i++) {
        count += may_go(&chapter->entries.items[i]);
    }
    for (int32_t i = chapter->entries.count - 1; count > KEPT_UNFINISHED; i--) {
        Error error;
        if (may_go(&chapter->entries.items[i])) {
            count--;
            if (!chapter_delete(chapter, &chapter->entries.items[i], &error)) {
                log_warning("%s", error.text);
            }
        }
    }
}

bool logbook_save(Logbook *logbook, const Run *run, const Map *map, Error *error) {
    Chapter *chapter = chapter_of(logbook, run->map_hash);
    if (!chapter_save(chapter, run, error)) {
        return false;
    }
    logbook->revision++;
    prune(chapter);
    return map == NULL || logbook_keep_map(logbook, map, error);
}

bool logbook_write(const Logbook *logbook, const Run *run, Error *error) {
    if (logbook->folder[0] == '\0') {
        return true;
    }
    char folder[PATH_SIZE];
    char path[PATH_SIZE];
    chapter_folder(logbook->folder, run->map_hash, folder);
    snprintf(path, sizeof path, "%s/%s.run", folder, run_id_text(run->id).text);
    return (!file_exists(path) || FAIL(error, "%s is in the way, and is left as it is", path)) &&
           folder_create(folder, error) && run_save(run, path, error);
}

void logbook_admit(Logbook *logbook, const Run *run) {
    Chapter *chapter = chapter_of(logbook, run->map_hash);
    chapter_admit(chapter, run);
    logbook->revision++;
    prune(chapter);
}

bool logbook_locate(Logbook *logbook, uint64_t map_hash, RunId id, char path[PATH_SIZE]) {
    const Chapter *chapter = chapter_of(logbook, map_hash);
    const LogEntry *entry = chapter_find(chapter, id);
    if (entry == NULL || entry->held != NULL) {
        return false;
    }
    chapter_path(chapter, entry->file, path);
    return true;
}

bool logbook_delete(Logbook *logbook, uint64_t map_hash, RunId id, Error *error) {
    Chapter *chapter = chapter_of(logbook, map_hash);
    LogEntry *entry = require(chapter, id, error);
    logbook->revision++;
    return entry != NULL && chapter_delete(chapter, entry, error);
}

void logbook_choose(Logbook *logbook, uint64_t map_hash, RunId id, bool chosen) {
    Chapter *chapter = chapter_of(logbook, map_hash);
    LogEntry *entry = chapter_find(chapter, id);
    if (entry != NULL && entry->chosen != chosen) {
        chapter_choose(chapter, entry, chosen);
        logbook->revision++;
    }
}

// --- Bests

// Another game may have written the file since.
static void refresh(Standing *standing, const Chapter *chapter) {
    char path[PATH_SIZE];
    chapter_path(chapter, standing->file, path);
    const uint64_t stamp = chapter->folder[0] != '\0' ? file_stamp(path) : 0;
    if (stamp == standing->stamp) {
        return;
    }
    standing->stamp = stamp;
    cJSON *json = NULL;
    standing->damaged = !chapter_read(chapter, standing->file, BESTS_VERSION, &json);
    Error error;
    if (json != NULL && !bests_from_json(json, &standing->bests, &error)) {
        log_warning("%s: %s; it is left as it is", path, error.text);
        standing->bests = (Bests){0};
        standing->damaged = true;
    }
    cJSON_Delete(json);
}

static Standing *standing_of(Logbook *logbook, Board board) {
    Standing *standing = NULL;
    for (int32_t i = 0; i < logbook->standings.count && standing == NULL; i++) {
        Standing *other = logbook->standings.items[i];
        standing = boards_equal(other->board, board) ? other : NULL;
    }
    if (standing == NULL) {
        *LIST_ADD(logbook->standings) = standing = NEW(Standing);
        standing->board = board;
        snprintf(standing->file, sizeof standing->file, "bests-%d-%llx.json", board.runners,
                 (unsigned long long)board.tunings_hash);
    }
    refresh(standing, chapter_of(logbook, board.map_hash));
    return standing;
}

const Bests *logbook_bests(Logbook *logbook, Board board) {
    return &standing_of(logbook, board)->bests;
}

bool logbook_note_attempt(Logbook *logbook, Board board, RunId id, const Split *splits,
                          int32_t split_count, bool counts) {
    Standing *standing = standing_of(logbook, board);
    standing->bests.attempts = MIN(standing->bests.attempts + counts, INT32_MAX - 1);
    const bool is_best = bests_improve(&standing->bests, id, splits, split_count);
    logbook->revision += is_best;
    if (!standing->damaged) {
        chapter_write(chapter_of(logbook, board.map_hash), standing->file,
                      bests_to_json(&standing->bests));
    }
    return is_best;
}
