#include "client/storage/run_library.h"

#include "client/storage/map_runs.h"
#include "client/storage/run_save_job.h"
#include "shared/base/folder.h"
#include "shared/base/log.h"
#include "shared/base/text.h"
#include "shared/base/worker.h"
#include "shared/replay/run/run_file.h"
#include "shared/replay/run/stored_map.h"

#include <stdio.h>
#include <string.h>

typedef struct {
    LeaderboardKey board;
    PersonalBests bests;
    char file[64];
    uint64_t stamp; // of the file, when it was last read
    int32_t saving; // jobs
    bool unsaved;   // a job has failed, and the file lacks some of `bests`
    int32_t unsaved_attempts;
} CachedBests;

struct RunLibrary {
    char folder[PATH_SIZE];
    LIST(MapRuns *) maps;
    LIST(CachedBests *) cached_bests;
    uint64_t revision;
    Worker *saver; // NULL without a folder
};

static void save_bests(RunLibrary *library, CachedBests *cached, int32_t attempts);

RunLibrary *run_library_open(const char *folder) {
    RunLibrary *library = NEW(RunLibrary);
    snprintf(library->folder, PATH_SIZE, "%s", folder != NULL ? folder : "");
    library->saver =
        library->folder[0] != '\0' ? worker_create("run library", run_save_job_run, NULL) : NULL;
    return library;
}

void run_library_close(RunLibrary *library) {
    if (library == NULL) {
        return;
    }
    run_library_flush(library);
    for (int32_t i = 0; i < library->cached_bests.count; i++) {
        if (library->cached_bests.items[i]->unsaved) {
            save_bests(library, library->cached_bests.items[i], 0);
        }
    }
    run_library_flush(library);
    if (library->saver != NULL) {
        worker_destroy(library->saver);
    }
    for (int32_t i = 0; i < library->maps.count; i++) {
        map_runs_close(library->maps.items[i]);
    }
    for (int32_t i = 0; i < library->cached_bests.count; i++) {
        free(library->cached_bests.items[i]);
    }
    free((void *)library->maps.items);
    free((void *)library->cached_bests.items);
    free(library);
}

uint64_t run_library_revision(const RunLibrary *library) {
    return library->revision;
}

// NULL unless the map has been opened.
static MapRuns *find_map(const RunLibrary *library, uint64_t map_hash) {
    for (int32_t i = 0; i < library->maps.count; i++) {
        if (library->maps.items[i]->map_hash == map_hash) {
            return library->maps.items[i];
        }
    }
    return NULL;
}

static MapRuns *open_map(RunLibrary *library, uint64_t map_hash) {
    MapRuns *map_runs = find_map(library, map_hash);
    if (map_runs == NULL) {
        *LIST_ADD(library->maps) = map_runs = map_runs_open(library->folder, map_hash);
        library->revision += map_runs->entries.count > 0;
    }
    return map_runs;
}

void run_library_open_map(RunLibrary *library, uint64_t map_hash) {
    open_map(library, map_hash);
}

// The result is to be filled in and posted.
static RunSaveJob *job_for(const MapRuns *map_runs, RunSaveKind kind, const char *name) {
    RunSaveJob *job = NEW(RunSaveJob);
    job->kind = kind;
    job->board.map_hash = map_runs->map_hash;
    memcpy(job->folder, map_runs->folder, sizeof job->folder);
    map_runs_path(map_runs, name, job->path);
    return job;
}

static bool check_name_is_free(const MapRuns *map_runs, const char *name, Error *error) {
    char path[PATH_SIZE];
    map_runs_path(map_runs, name, path);
    return map_runs->folder[0] == '\0' || !file_exists(path) ||
           FAIL(error, "%s is in the way, and is left as it is", path);
}

// Runs from different people may have the same file name, so the id is the second choice. `wanted`
// may be NULL.
static void choose_file_name(const MapRuns *map_runs, const Run *run, const char *wanted,
                             char name[RUN_FILE_SIZE]) {
    bool is_free =
        wanted != NULL && wanted[0] != '.' && check_name_is_free(map_runs, wanted, &(Error){""});
    for (int32_t i = 0; is_free && i < map_runs->entries.count; i++) {
        is_free = !text_equal(map_runs->entries.items[i].file, wanted); // which may be unwritten
    }
    if (is_free) {
        snprintf(name, RUN_FILE_SIZE, "%s", wanted);
    } else {
        run_file_name(run->id, name);
    }
}

// --- Maps

// A run file at the top of the library's folder is moved into its map's folder.
static void import_run(RunLibrary *library, const char *name) {
    char path[PATH_SIZE];
    snprintf(path, sizeof path, "%s/%s", library->folder, name);
    Error error;
    Run *run = run_load(path, &error);
    MapRuns *map_runs = run != NULL ? open_map(library, run->map_hash) : NULL;
    const RunEntry *same_id = run != NULL ? map_runs_find(map_runs, run->id) : NULL;
    if (run == NULL) {
        log_alert("%s; it is left as it is", error.text);
    } else if (same_id != NULL) {
        // An entry that is still being written may be this same file's import.
        if (same_id->held == NULL && map_runs_refuse(map_runs, file_change_stamp(path))) {
            log_alert("%s is left as it is: there is a run with its id already", path);
        }
    } else {
        char free_name[RUN_FILE_SIZE];
        choose_file_name(map_runs, run, name, free_name);
        RunSaveJob *job =
            job_for(map_runs, SAVE_IMPORT, map_runs_hold(map_runs, run, free_name)->file);
        job->id = run->id;
        memcpy(job->source, path, sizeof job->source);
        worker_post(library->saver, job);
        library->revision++;
    }
    run_destroy(run);
}

static void open_folder(const char *name, void *context) {
    uint8_t bytes[sizeof(uint64_t)];
    if (hex_decode(name, bytes, sizeof bytes)) {
        open_map(context, strtoull(name, NULL, 16));
    }
}

static void visit_folder(const char *name, void *context) {
    open_folder(name, context);
    if (path_has_extension(name, RUN_SUFFIX)) {
        import_run(context, name);
    }
}

static int by_date(const void *a, const void *b) {
    const RunMap *first = a;
    const RunMap *second = b;
    return (first->date < second->date) - (first->date > second->date);
}

// The open maps that have runs. Unless `name` is NULL, only those of that name.
static RunMaps list_maps(const RunLibrary *library, const char *name, uint64_t except_hash) {
    RunMaps maps = {0};
    for (int32_t i = 0; i < library->maps.count; i++) {
        const MapRuns *map_runs = library->maps.items[i];
        const RunEntry *newest = map_runs->entries.items;
        if (map_runs->entries.count > 0 &&
            (name == NULL || (map_runs->map_hash != except_hash &&
                              text_equal_ignoring_case(newest->map_name, name)))) {
            RunMap *map = LIST_ADD(maps);
            *map = (RunMap){map_runs->map_hash, "", newest->date};
            text_copy(map->name, sizeof map->name, newest->map_name);
        }
    }
    if (maps.count > 1) {
        qsort(maps.items, (size_t)maps.count, sizeof *maps.items, by_date);
    }
    return maps;
}

RunMaps run_library_maps(RunLibrary *library) {
    run_library_update(library);
    if (library->folder[0] != '\0') {
        folder_visit(library->folder, visit_folder, library);
    }
    for (int32_t i = 0; i < library->maps.count; i++) {
        library->revision += map_runs_scan(library->maps.items[i]);
    }
    return list_maps(library, NULL, 0);
}

void run_library_open_all(RunLibrary *library) {
    if (library->folder[0] != '\0') {
        folder_visit(library->folder, open_folder, library);
    }
}

RunMaps run_library_versions(const RunLibrary *library, uint64_t map_hash, const char *name) {
    RunMaps versions = list_maps(library, name, map_hash);
    LIST_ADD(versions);
    memmove(versions.items + 1, versions.items, (size_t)(versions.count - 1) * sizeof(RunMap));
    versions.items[0] = (RunMap){.hash = map_hash};
    text_copy(versions.items[0].name, MAP_NAME_SIZE, name);
    return versions;
}

void run_library_keep_map(RunLibrary *library, const Map *map) {
    MapRuns *map_runs = open_map(library, map_hash(map));
    Error error;
    if (map_runs->saving_map || !check_name_is_free(map_runs, STORED_MAP_FILE, &error)) {
        return;
    }
    map_runs->map = map_runs->map != NULL ? map_runs->map : map_copy(map);
    if (library->saver != NULL) {
        RunSaveJob *job = job_for(map_runs, SAVE_MAP, STORED_MAP_FILE);
        job->map = map_runs->map;
        map_runs->saving_map = true;
        worker_post(library->saver, job);
    }
}

// --- Runs

const RunEntries *run_library_runs(const RunLibrary *library, uint64_t map_hash) {
    static const RunEntries NONE = {0};
    const MapRuns *map_runs = find_map(library, map_hash);
    return map_runs != NULL ? &map_runs->entries : &NONE;
}

const RunEntry *run_library_find(const RunLibrary *library, uint64_t map_hash, RunId id) {
    const MapRuns *map_runs = find_map(library, map_hash);
    return map_runs != NULL ? map_runs_find(map_runs, id) : NULL;
}

const RunEntry *run_library_find_in_versions(const RunLibrary *library, uint64_t map_hash,
                                             const char *name, RunId id) {
    const RunMaps versions = run_library_versions(library, map_hash, name);
    const RunEntry *entry = NULL;
    for (int32_t i = 0; i < versions.count && entry == NULL; i++) {
        entry = run_library_find(library, versions.items[i].hash, id);
    }
    free(versions.items);
    return entry;
}

static RunEntry *find_or_fail(const MapRuns *map_runs, RunId id, Error *error) {
    RunEntry *entry = map_runs_find(map_runs, id);
    if (entry == NULL) {
        error_set(error, "that run is no longer there");
    }
    return entry;
}

static RunSource source_with_map(const MapRuns *map_runs) {
    RunSource source = {.map = map_runs->map != NULL ? map_copy(map_runs->map) : NULL};
    if (map_runs->folder[0] != '\0') {
        map_runs_path(map_runs, STORED_MAP_FILE, source.map_path);
    }
    return source;
}

bool run_library_find_source(RunLibrary *library, uint64_t map_hash, RunId id, RunSource *source,
                             Error *error) {
    const MapRuns *map_runs = open_map(library, map_hash);
    const RunEntry *entry = find_or_fail(map_runs, id, error);
    if (entry == NULL) {
        return false;
    }
    *source = source_with_map(map_runs);
    source->run = entry->held != NULL ? run_copy(entry->held) : NULL;
    map_runs_path(map_runs, entry->file, source->run_path);
    return true;
}

void run_library_source_of_run(RunLibrary *library, const Run *run, RunSource *source) {
    *source = source_with_map(open_map(library, run->map_hash));
    source->run = run_copy(run);
}

// With no folder there are no imported runs, so any plain unfinished attempt may be pruned.
static void prune_in_memory(MapRuns *map_runs) {
    for (int32_t i = 0, kept = 0; i < map_runs->entries.count; i++) {
        RunEntry *entry = &map_runs->entries.items[i];
        if (!entry->finished && !entry->edited && !entry->chosen && ++kept > KEPT_UNFINISHED) {
            map_runs_drop(map_runs, entry);
            i--;
        }
    }
}

static bool save_run(RunLibrary *library, const Run *run, RunSaveKind kind, const char *wanted_name,
                     Error *error) {
    MapRuns *map_runs = open_map(library, run->map_hash);
    if (map_runs_find(map_runs, run->id) != NULL) {
        return true;
    }
    char name[RUN_FILE_SIZE];
    choose_file_name(map_runs, run, wanted_name, name);
    if (!check_name_is_free(map_runs, name, error)) {
        return false;
    }
    map_runs_hold(map_runs, run, name);
    library->revision++;
    if (library->saver == NULL) {
        prune_in_memory(map_runs);
        return true;
    }
    RunSaveJob *job = job_for(map_runs, kind, name);
    job->id = run->id;
    job->run = run_copy(run);
    job->quiet = map_runs->prune_failed;
    for (int32_t i = 0; i < map_runs->entries.count; i++) {
        if (map_runs->entries.items[i].chosen) {
            *LIST_ADD(job->spared) = map_runs->entries.items[i].id; // its choice may be unsaved
        }
    }
    worker_post(library->saver, job);
    return true;
}

bool run_library_save(RunLibrary *library, const Run *run, const Map *map, Error *error) {
    if (map != NULL) {
        run_library_keep_map(library, map);
    }
    return save_run(library, run, SAVE_RUN, NULL, error);
}

bool run_library_import(RunLibrary *library, const Run *run, const char *file_name, Error *error) {
    return save_run(library, run, SAVE_RUN, file_name, error);
}

bool run_library_save_attempt(RunLibrary *library, const Run *run, Error *error) {
    return save_run(library, run, SAVE_ATTEMPT, NULL, error);
}

bool run_library_is_saving(const RunLibrary *library, uint64_t map_hash, RunId id) {
    const RunEntry *entry = run_library_find(library, map_hash, id);
    return library->saver != NULL && entry != NULL && entry->held != NULL;
}

bool run_library_locate(const RunLibrary *library, uint64_t map_hash, RunId id,
                        char path[PATH_SIZE]) {
    const RunEntry *entry = run_library_find(library, map_hash, id);
    if (entry == NULL || entry->held != NULL) {
        return false;
    }
    map_runs_path(find_map(library, map_hash), entry->file, path);
    return true;
}

bool run_library_delete(RunLibrary *library, uint64_t map_hash, RunId id, Error *error) {
    MapRuns *map_runs = open_map(library, map_hash);
    RunEntry *entry = find_or_fail(map_runs, id, error);
    if (entry == NULL) {
        return false;
    }
    if (run_library_is_saving(library, map_hash, id)) {
        return FAIL(error, "the run is still being saved");
    }
    char path[PATH_SIZE];
    map_runs_path(map_runs, entry->file, path);
    if (entry->held == NULL && file_exists(path) && !file_remove(path, error)) {
        return false;
    }
    map_runs_drop(map_runs, entry);
    library->revision++;
    return true;
}

bool run_library_rename(RunLibrary *library, uint64_t map_hash, RunId id, const FileTitle *title,
                        Error *error) {
    MapRuns *map_runs = open_map(library, map_hash);
    RunEntry *entry = find_or_fail(map_runs, id, error);
    char path[PATH_SIZE];
    if (entry == NULL ||
        !(run_library_locate(library, map_hash, id, path) ||
          FAIL(error, "the run has no file yet")) ||
        !file_title_rename(path, title, entry->file, sizeof entry->file, error)) {
        return false;
    }
    map_runs->changed = true;
    return true;
}

void run_library_choose_many(RunLibrary *library, uint64_t map_hash, const GhostChoice *choices,
                             int32_t count) {
    MapRuns *map_runs = open_map(library, map_hash);
    RunSaveJob *job = job_for(map_runs, SAVE_CHOICES, "");
    for (int32_t i = 0; i < count; i++) {
        RunEntry *entry = map_runs_find(map_runs, choices[i].id);
        if (entry != NULL && entry->chosen != choices[i].chosen) {
            entry->chosen = choices[i].chosen;
            *LIST_ADD(job->choices) = choices[i];
            library->revision++;
        }
    }
    if (library->saver != NULL && job->choices.count > 0) {
        map_runs->saving_choices++;
        worker_post(library->saver, job);
    } else {
        run_save_job_destroy(job);
    }
}

void run_library_choose(RunLibrary *library, uint64_t map_hash, RunId id, bool chosen) {
    run_library_choose_many(library, map_hash, &(GhostChoice){id, chosen}, 1);
}

// --- Bests

// Another running game may have written the file. Unsaved bests are merged into what it holds.
static void reload_if_changed(CachedBests *cached, const MapRuns *map_runs) {
    char path[PATH_SIZE];
    map_runs_path(map_runs, cached->file, path);
    const uint64_t stamp = map_runs->folder[0] != '\0' ? file_change_stamp(path) : 0;
    if (stamp == cached->stamp || cached->saving > 0) {
        return;
    }
    cached->stamp = stamp;
    PersonalBests stored;
    Error error;
    if (!bests_read(path, &stored, &error)) {
        log_alert("%s; it is left as it is", error.text);
        return;
    }
    if (cached->unsaved) {
        bests_merge(&stored, &cached->bests, cached->unsaved_attempts);
    }
    cached->bests = stored;
}

static CachedBests *open_bests(RunLibrary *library, LeaderboardKey board) {
    CachedBests *cached = NULL;
    for (int32_t i = 0; i < library->cached_bests.count && cached == NULL; i++) {
        CachedBests *other = library->cached_bests.items[i];
        cached = leaderboard_keys_equal(other->board, board) ? other : NULL;
    }
    if (cached == NULL) {
        *LIST_ADD(library->cached_bests) = cached = NEW(CachedBests);
        cached->board = board;
        snprintf(cached->file, sizeof cached->file, "bests-%d-%llx.json", board.runners,
                 (unsigned long long)board.tunings_hash);
    }
    reload_if_changed(cached, open_map(library, board.map_hash));
    return cached;
}

const PersonalBests *run_library_bests(RunLibrary *library, LeaderboardKey board) {
    return &open_bests(library, board)->bests;
}

static void save_bests(RunLibrary *library, CachedBests *cached, int32_t attempts) {
    RunSaveJob *job = job_for(open_map(library, cached->board.map_hash), SAVE_BESTS, cached->file);
    job->board = cached->board;
    job->bests = NEW(PersonalBests);
    *job->bests = cached->bests;
    job->attempts = attempts + cached->unsaved_attempts;
    job->quiet = cached->unsaved;
    cached->unsaved_attempts = 0;
    cached->saving++;
    worker_post(library->saver, job);
}

int64_t run_library_best_time_ns(RunLibrary *library, uint64_t map_hash, int32_t most_runners) {
    int64_t best_ns = -1;
    for (int32_t runners = 1; runners <= most_runners; runners++) {
        const LeaderboardKey board = {map_hash, .runners = runners};
        const Split *finish = bests_split(run_library_bests(library, board), FINISH_LINE);
        if (finish != NULL && (best_ns < 0 || finish->time_ns < best_ns)) {
            best_ns = finish->time_ns;
        }
    }
    return best_ns;
}

bool run_library_note_attempt(RunLibrary *library, LeaderboardKey board, RunId id,
                              const Split *splits, int32_t split_count, bool counts) {
    CachedBests *cached = open_bests(library, board);
    cached->bests.attempts = MIN(cached->bests.attempts + counts, INT32_MAX - 1);
    const bool is_best = bests_improve(&cached->bests, id, splits, split_count);
    library->revision += is_best;
    if (library->saver != NULL) {
        save_bests(library, cached, counts);
    }
    return is_best;
}

// --- Finished writes

static void finish_run(RunLibrary *library, MapRuns *map_runs, const RunSaveJob *job) {
    RunEntry *entry = map_runs_find(map_runs, job->id);
    if (entry != NULL && job->saved) {
        map_runs_mark_written(map_runs, entry);
    } else if (entry != NULL) {
        map_runs_drop(map_runs, entry);
    }
    for (int32_t i = 0; i < job->pruned.count; i++) {
        entry = map_runs_find(map_runs, job->pruned.items[i]);
        if (entry != NULL) {
            map_runs_drop(map_runs, entry);
        }
    }
    map_runs->prune_failed |= job->prune_failed;
    library->revision++;
}

static void finish_job(RunLibrary *library, const RunSaveJob *job) {
    MapRuns *map_runs = open_map(library, job->board.map_hash);
    if (job->kind == SAVE_BESTS) {
        CachedBests *cached = open_bests(library, job->board);
        cached->saving--;
        cached->unsaved_attempts += job->saved ? 0 : job->attempts;
        cached->unsaved = !job->saved || cached->unsaved_attempts > 0;
    } else if (job->kind == SAVE_CHOICES) {
        map_runs->saving_choices--;
    } else if (job->kind != SAVE_MAP) {
        finish_run(library, map_runs, job);
    } else {
        map_runs->saving_map = false;
        if (job->saved) {
            map_destroy(map_runs->map);
            map_runs->map = NULL;
        }
    }
}

void run_library_update(RunLibrary *library) {
    for (RunSaveJob *job; library->saver != NULL && (job = worker_take(library->saver)) != NULL;
         run_save_job_destroy(job)) {
        finish_job(library, job);
    }
}

void run_library_flush(RunLibrary *library) {
    if (library->saver != NULL) {
        worker_finish(library->saver);
        run_library_update(library);
    }
}
