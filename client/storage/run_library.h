// The player's runs and personal bests, in a folder for each map: see docs/ghosts.md.
// A change shows at once, and is written on a thread of its own. A failure there is a log_alert.
#pragma once

#include "client/storage/run_entry.h"
#include "client/storage/run_source.h"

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

// Takes note of the writes that are done. Call it in each frame that uses the logbook.
void run_library_update(RunLibrary *library);

// Waits for all of them.
void run_library_flush(RunLibrary *library);

// Changes whenever a run comes, goes, or is chosen or dropped as a ghost.
uint64_t run_library_revision(const RunLibrary *library);

// Looks at the folders again, and lists the maps that have runs, the last played first. Release the
// result with free(maps.items).
RunMaps run_library_maps(RunLibrary *library);

// Reads a map's folder, the first time. Every function below that may change the library does this
// too. Those that take it `const` never touch the disk, and see no runs on a map that is not open.
void run_library_open_map(RunLibrary *library, uint64_t map_hash);

// Newest first. Both hold until the revision changes; the second may be NULL.
const RunEntries *run_library_runs(const RunLibrary *library, uint64_t map_hash);
const RunEntry *run_library_find(const RunLibrary *library, uint64_t map_hash, RunId id);

// These prepare a load: of a stored run, or of the map for any run, which is copied.
bool run_library_find_source(RunLibrary *library, uint64_t map_hash, RunId id, RunSource *source,
                             Error *error);
void run_library_source_of_run(RunLibrary *library, const Run *run, RunSource *source);

// The caller owns the results.
Run *run_library_load(RunLibrary *library, uint64_t map_hash, RunId id, Error *error);
Map *run_library_load_map(RunLibrary *library, const Run *run, Error *error);

// Keeps a copy, unless it has a run with that id, and the map beside it unless that is NULL. Fails
// at once only if another file has its name.
bool run_library_save(RunLibrary *library, const Run *run, const Map *map, Error *error);

// The same for the player's own attempt, which alone may be pruned later if it is unfinished.
bool run_library_save_attempt(RunLibrary *library, const Run *run, Error *error);

// Whether a run is still being written. If that fails, the run is gone from the logbook.
bool run_library_is_saving(const RunLibrary *library, uint64_t map_hash, RunId id);

// For loading on another thread. False if the run has no file.
bool run_library_locate(const RunLibrary *library, uint64_t map_hash, RunId id,
                        char path[PATH_SIZE]);

// What saving does with the map.
void run_library_keep_map(RunLibrary *library, const Map *map);

// The times of a personal best outlast its run.
bool run_library_delete(RunLibrary *library, uint64_t map_hash, RunId id, Error *error);

void run_library_choose(RunLibrary *library, uint64_t map_hash, RunId id, bool chosen);
void run_library_choose_many(RunLibrary *library, uint64_t map_hash, const GhostChoice *choices,
                             int32_t count);

// It lasts as long as the logbook.
const PersonalBests *run_library_bests(RunLibrary *library, LeaderboardKey board);

// Only the player's own attempts are to be told here: saving a run makes it no best. Returns
// whether it is the new personal best.
bool run_library_note_attempt(RunLibrary *library, LeaderboardKey board, RunId id,
                              const Split *splits, int32_t split_count, bool counts);
