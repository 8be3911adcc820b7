// The player's runs and personal bests, in a folder for each map: see docs/ghosts.md. A change is
// visible at once, and a worker writes it. A failed write raises a log_alert.
#pragma once

#include "client/storage/run_entry.h"
#include "client/storage/run_source.h"
#include "shared/base/path.h"

typedef struct RunLibrary RunLibrary;

typedef struct {
    uint64_t hash;
    char name[MAP_NAME_SIZE];
    int64_t date; // of the newest
} RunMap;

typedef LIST(RunMap) RunMaps;

// `folder` need not exist yet. With NULL, all is kept in memory.
RunLibrary *run_library_open(const char *folder);
void run_library_close(RunLibrary *library); // takes NULL; flushes

// Collects finished writes. Call it in each frame that uses the library.
void run_library_update(RunLibrary *library);

// Waits for all writes.
void run_library_flush(RunLibrary *library);

// Changes whenever a run is added or removed, its choice as a ghost changes, or a best improves.
uint64_t run_library_revision(const RunLibrary *library);

// Scans the folders again, and lists the maps that have runs, the last played first. Release the
// result with free(maps.items).
RunMaps run_library_maps(RunLibrary *library);

// Reads a map's folder, the first time. Every function below that may change the library does this
// too. Those that take it `const` never touch the disk, and see no runs on a map that is not open.
void run_library_open_map(RunLibrary *library, uint64_t map_hash);
void run_library_open_all(RunLibrary *library);

// That map, and then its old versions: the other open maps whose newest run has that map name, the
// last played first. Release the result with free(versions.items).
RunMaps run_library_versions(const RunLibrary *library, uint64_t map_hash, const char *name);

// Newest first. The results are valid until the revision changes; an entry may be NULL.
const RunEntries *run_library_runs(const RunLibrary *library, uint64_t map_hash);
const RunEntry *run_library_find(const RunLibrary *library, uint64_t map_hash, RunId id);
const RunEntry *run_library_find_in_versions(const RunLibrary *library, uint64_t map_hash,
                                             const char *name, RunId id);

// These prepare a load: of a stored run, or of the map for any run, which is copied.
bool run_library_find_source(RunLibrary *library, uint64_t map_hash, RunId id, RunSource *source,
                             Error *error);
void run_library_source_of_run(RunLibrary *library, const Run *run, RunSource *source);

// Stores a copy, unless a run with that id exists, and also the map unless that is NULL. It fails
// at once only if another file has the run's name.
bool run_library_save(RunLibrary *library, const Run *run, const Map *map, Error *error);

// The same for a run that comes from a file of that name. It keeps the name, if that is free.
bool run_library_import(RunLibrary *library, const Run *run, const char *file_name, Error *error);

// The same for the player's own attempt. Only these are pruned later, if unfinished.
bool run_library_save_attempt(RunLibrary *library, const Run *run, Error *error);

// Whether a run is still being written. If the write fails, the run leaves the library.
bool run_library_is_saving(const RunLibrary *library, uint64_t map_hash, RunId id);

// For loading on another thread. False if the run has no file.
bool run_library_locate(const RunLibrary *library, uint64_t map_hash, RunId id,
                        char path[PATH_SIZE]);

// Stores the map beside its runs, unless it is there already.
void run_library_keep_map(RunLibrary *library, const Map *map);

// A personal best's times remain after its run is deleted.
bool run_library_delete(RunLibrary *library, uint64_t map_hash, RunId id, Error *error);

// A run with a title is never pruned.
bool run_library_rename(RunLibrary *library, uint64_t map_hash, RunId id, const FileTitle *title,
                        Error *error);

void run_library_choose(RunLibrary *library, uint64_t map_hash, RunId id, bool chosen);
void run_library_choose_many(RunLibrary *library, uint64_t map_hash, const GhostChoice *choices,
                             int32_t count);

// Reads their file again if it has changed. The result lasts as long as the library.
const PersonalBests *run_library_bests(RunLibrary *library, LeaderboardKey board);

// The best lap under the default tunings, in a team of up to that many. Negative if there is none.
int64_t run_library_best_time_ns(RunLibrary *library, uint64_t map_hash, int32_t most_runners);

// Call it only for the player's own attempts: saving a run does not make it a best. Returns whether
// it is the new personal best.
bool run_library_note_attempt(RunLibrary *library, LeaderboardKey board, RunId id,
                              const Split *splits, int32_t split_count, bool counts);
