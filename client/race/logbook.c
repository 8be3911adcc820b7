#include "race/logbook.h"

#include "base/log.h"
#include "base/text.h"
#include "base/worker.h"
#include "map/load.h"
#include "map/pack.h"
#include "race/chapter.h"
#include "race/saver.h"
#include "replay/run_file.h"

#include <stdio.h>
#include <string.h>

static const char MAP_FILE[] = "map.hlmap";

typedef struct {
    Board board;
    Bests bests;
    char file[64];
    uint64_t stamp; // of the file, when it was last read
    int32_t saving; // jobs
    bool unsaved;   // a job has failed, and the file lacks some of `bests`
    int32_t unsaved_attempts;
} Standing;

struct Logbook {
    char folder[PATH_SIZE];
    LIST(Chapter *) chapters;
    LIST(Standing *) standings;
    uint64_t revision;
    Worker *saver; // NULL without a folder
};

static void save_bests(Logbook *logbook, Standing *standing, int32_t attempts);

Logbook *logbook_open(const char *folder) {
    Logbook *logbook = NEW(Logbook);
    snprintf(logbook->folder, PATH_SIZE, "%s", folder != NULL ? folder : "");
    logbook->saver =
        logbook->folder[0] != '\0' ? worker_create("logbook", save_job_run, NULL) : NULL;
    return logbook;
}

void logbook_close(Logbook *logbook) {
    if (logbook == NULL) {
        return;
    }
    logbook_flush(logbook);
    for (int32_t i = 0; i < logbook->standings.count; i++) {
        if (logbook->standings.items[i]->unsaved) {
            save_bests(logbook, logbook->standings.items[i], 0);
        }
    }
    logbook_flush(logbook);
    if (logbook->saver != NULL) {
        worker_destroy(logbook->saver);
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

// The result is to be filled in and posted.
static SaveJob *job_for(const Chapter *chapter, SaveKind kind, const char *name) {
    SaveJob *job = NEW(SaveJob);
    job->kind = kind;
    job->board.map_hash = chapter->map_hash;
    memcpy(job->folder, chapter->folder, sizeof job->folder);
    chapter_path(chapter, name, job->path);
    return job;
}

static bool check_name_is_free(const Chapter *chapter, const char *name, Error *error) {
    char path[PATH_SIZE];
    chapter_path(chapter, name, path);
    return chapter->folder[0] == '\0' || !file_exists(path) ||
           FAIL(error, "%s is in the way, and is left as it is", path);
}

// --- Maps

// A run that lies beside the maps' folders is moved into its own.
static void import_run(Logbook *logbook, const char *name) {
    char path[PATH_SIZE];
    snprintf(path, sizeof path, "%s/%s", logbook->folder, name);
    Error error;
    Run *run = run_load(path, &error);
    Chapter *chapter = run != NULL ? chapter_of(logbook, run->map_hash) : NULL;
    if (run == NULL) {
        log_alert("%s; it is left as it is", error.text);
    } else if (chapter_find(chapter, run->id) != NULL) {
        log_warning("%s is left as it is: there is a run with its id already", path);
    } else {
        // Friends' runs may well share a name.
        char own_name[RUN_FILE_SIZE];
        run_file_name(run->id, own_name);
        const char *free_name = check_name_is_free(chapter, name, &error) ? name : own_name;
        SaveJob *job = job_for(chapter, SAVE_IMPORT, chapter_hold(chapter, run, free_name)->file);
        job->id = run->id;
        memcpy(job->source, path, sizeof job->source);
        worker_post(logbook->saver, job);
        logbook->revision++;
    }
    run_destroy(run);
}

static void visit_folder(const char *name, void *context) {
    uint8_t bytes[sizeof(uint64_t)];
    if (text_to_bytes(name, bytes, sizeof bytes)) {
        chapter_of(context, strtoull(name, NULL, 16));
    } else if (path_has_extension(name, ".run")) {
        import_run(context, name);
    }
}

static int by_date(const void *a, const void *b) {
    const LoggedMap *first = a;
    const LoggedMap *second = b;
    return (first->date < second->date) - (first->date > second->date);
}

LoggedMaps logbook_maps(Logbook *logbook) {
    logbook_update(logbook);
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

void logbook_keep_map(Logbook *logbook, const Map *map) {
    Chapter *chapter = chapter_of(logbook, map_hash(map));
    Error error;
    if (chapter->saving_map || !check_name_is_free(chapter, MAP_FILE, &error)) {
        return;
    }
    chapter->map = chapter->map != NULL ? chapter->map : map_copy(map);
    if (logbook->saver != NULL) {
        SaveJob *job = job_for(chapter, SAVE_MAP, MAP_FILE);
        job->map = chapter->map;
        chapter->saving_map = true;
        worker_post(logbook->saver, job);
    }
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

// Without a folder there is nothing of the user's among the runs, and no list of attempts.
static void prune_in_memory(Chapter *chapter) {
    for (int32_t i = 0, kept = 0; i < chapter->entries.count; i++) {
        LogEntry *entry = &chapter->entries.items[i];
        if (!entry->finished && !entry->edited && !entry->chosen && ++kept > KEPT_UNFINISHED) {
            chapter_drop(chapter, entry);
            i--;
        }
    }
}

static bool save_run(Logbook *logbook, const Run *run, SaveKind kind, Error *error) {
    Chapter *chapter = chapter_of(logbook, run->map_hash);
    if (chapter_find(chapter, run->id) != NULL) {
        return true;
    }
    char name[RUN_FILE_SIZE];
    run_file_name(run->id, name);
    if (!check_name_is_free(chapter, name, error)) {
        return false;
    }
    chapter_hold(chapter, run, name);
    logbook->revision++;
    if (logbook->saver == NULL) {
        prune_in_memory(chapter);
        return true;
    }
    SaveJob *job = job_for(chapter, kind, name);
    job->id = run->id;
    job->run = run_copy(run);
    job->quiet = chapter->prune_failed;
    for (int32_t i = 0; i < chapter->entries.count; i++) {
        if (chapter->entries.items[i].chosen) {
            *LIST_ADD(job->spared) = chapter->entries.items[i].id; // its choice may be unsaved
        }
    }
    worker_post(logbook->saver, job);
    return true;
}

bool logbook_save(Logbook *logbook, const Run *run, const Map *map, Error *error) {
    if (map != NULL) {
        logbook_keep_map(logbook, map);
    }
    return save_run(logbook, run, SAVE_RUN, error);
}

bool logbook_save_attempt(Logbook *logbook, const Run *run, Error *error) {
    return save_run(logbook, run, SAVE_ATTEMPT, error);
}

bool logbook_is_saving(Logbook *logbook, uint64_t map_hash, RunId id) {
    const LogEntry *entry = logbook_find(logbook, map_hash, id);
    return logbook->saver != NULL && entry != NULL && entry->held != NULL;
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
    if (entry == NULL) {
        return false;
    }
    if (logbook_is_saving(logbook, map_hash, id)) {
        return FAIL(error, "the run is still being saved");
    }
    char path[PATH_SIZE];
    chapter_path(chapter, entry->file, path);
    if (entry->held == NULL && file_exists(path) && !file_remove(path, error)) {
        return false;
    }
    chapter_drop(chapter, entry);
    logbook->revision++;
    return true;
}

void logbook_choose_many(Logbook *logbook, uint64_t map_hash, const GhostChoice *choices,
                         int32_t count) {
    Chapter *chapter = chapter_of(logbook, map_hash);
    SaveJob *job = job_for(chapter, SAVE_CHOICES, "");
    for (int32_t i = 0; i < count; i++) {
        LogEntry *entry = chapter_find(chapter, choices[i].id);
        if (entry != NULL && entry->chosen != choices[i].chosen) {
            entry->chosen = choices[i].chosen;
            *LIST_ADD(job->choices) = choices[i];
            logbook->revision++;
        }
    }
    if (logbook->saver != NULL && job->choices.count > 0) {
        chapter->saving_choices++;
        worker_post(logbook->saver, job);
    } else {
        save_job_destroy(job);
    }
}

void logbook_choose(Logbook *logbook, uint64_t map_hash, RunId id, bool chosen) {
    logbook_choose_many(logbook, map_hash, &(GhostChoice){id, chosen}, 1);
}

// --- Bests

// Another game may have written the file since. What could not be saved is kept on top of it.
static void refresh(Standing *standing, const Chapter *chapter) {
    char path[PATH_SIZE];
    chapter_path(chapter, standing->file, path);
    const uint64_t stamp = chapter->folder[0] != '\0' ? file_stamp(path) : 0;
    if (stamp == standing->stamp || standing->saving > 0) {
        return;
    }
    standing->stamp = stamp;
    Bests stored;
    Error error;
    if (!bests_read(path, &stored, &error)) {
        log_alert("%s; it is left as it is", error.text);
        return;
    }
    if (standing->unsaved) {
        bests_merge(&stored, &standing->bests, standing->unsaved_attempts);
    }
    standing->bests = stored;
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

static void save_bests(Logbook *logbook, Standing *standing, int32_t attempts) {
    SaveJob *job =
        job_for(chapter_of(logbook, standing->board.map_hash), SAVE_BESTS, standing->file);
    job->board = standing->board;
    job->bests = NEW(Bests);
    *job->bests = standing->bests;
    job->attempts = attempts + standing->unsaved_attempts;
    job->quiet = standing->unsaved;
    standing->unsaved_attempts = 0;
    standing->saving++;
    worker_post(logbook->saver, job);
}

bool logbook_note_attempt(Logbook *logbook, Board board, RunId id, const Split *splits,
                          int32_t split_count, bool counts) {
    Standing *standing = standing_of(logbook, board);
    standing->bests.attempts = MIN(standing->bests.attempts + counts, INT32_MAX - 1);
    const bool is_best = bests_improve(&standing->bests, id, splits, split_count);
    logbook->revision += is_best;
    if (logbook->saver != NULL) {
        save_bests(logbook, standing, counts);
    }
    return is_best;
}

// --- Writes that are done

static void finish_run(Logbook *logbook, Chapter *chapter, const SaveJob *job) {
    LogEntry *entry = chapter_find(chapter, job->id);
    if (entry != NULL && job->saved) {
        chapter_note_written(chapter, entry);
    } else if (entry != NULL) {
        chapter_drop(chapter, entry);
    }
    for (int32_t i = 0; i < job->pruned.count; i++) {
        entry = chapter_find(chapter, job->pruned.items[i]);
        if (entry != NULL) {
            chapter_drop(chapter, entry);
        }
    }
    chapter->prune_failed |= job->prune_failed;
    logbook->revision++;
}

static void finish_job(Logbook *logbook, const SaveJob *job) {
    Chapter *chapter = chapter_of(logbook, job->board.map_hash);
    if (job->kind == SAVE_BESTS) {
        Standing *standing = standing_of(logbook, job->board);
        standing->saving--;
        standing->unsaved_attempts += job->saved ? 0 : job->attempts;
        standing->unsaved = !job->saved || standing->unsaved_attempts > 0;
    } else if (job->kind == SAVE_CHOICES) {
        chapter->saving_choices--;
    } else if (job->kind != SAVE_MAP) {
        finish_run(logbook, chapter, job);
    } else {
        chapter->saving_map = false;
        if (job->saved) {
            map_destroy(chapter->map);
            chapter->map = NULL;
        }
    }
}

void logbook_update(Logbook *logbook) {
    for (SaveJob *job; logbook->saver != NULL && (job = worker_take(logbook->saver)) != NULL;
         save_job_destroy(job)) {
        finish_job(logbook, job);
    }
}

void logbook_flush(Logbook *logbook) {
    if (logbook->saver != NULL) {
        worker_finish(logbook->saver);
        logbook_update(logbook);
    }
}
