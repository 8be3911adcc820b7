// The player's runs and personal bests, in a folder for each map: see docs/ghosts.md.
// A change shows at once, and is written on a thread of its own. A failure there is a log_alert.
#pragma once

#include "race/run_files.h"

typedef struct Logbook Logbook;

// What is known of a run without loading it.
typedef struct {
    RunId id;
    int64_t date;
    Board board;
    int64_t time_ns; // at the finish, or how long it went on
    bool finished, edited;
    bool chosen; // to be a ghost
    char name[NAME_SIZE], map_name[MAP_NAME_SIZE];
    char file[RUN_FILE_SIZE];
    uint64_t stamp; // of the file
    Run *held;      // the logbook's, while there is no file
} LogEntry;

typedef LIST(LogEntry) LogEntries;

typedef struct {
    uint64_t hash;
    char name[MAP_NAME_SIZE];
    int64_t date; // of the newest
} LoggedMap;

typedef LIST(LoggedMap) LoggedMaps;

// `folder` need not exist yet. With NULL, all is kept in memory.
Logbook *logbook_open(const char *folder);
void logbook_close(Logbook *logbook); // takes NULL; flushes

// Takes note of the writes that are done. Call it in each frame that uses the logbook.
void logbook_update(Logbook *logbook);

// Waits for all of them.
void logbook_flush(Logbook *logbook);

// Changes whenever a run comes, goes, or is chosen or dropped as a ghost.
uint64_t logbook_revision(const Logbook *logbook);

// Looks at the folders again, and lists the maps that have runs, the last played first. Release the
// result with free(maps.items).
LoggedMaps logbook_maps(Logbook *logbook);

// Newest first. Both hold until the revision changes; the second may be NULL.
const LogEntries *logbook_runs(Logbook *logbook, uint64_t map_hash);
const LogEntry *logbook_find(Logbook *logbook, uint64_t map_hash, RunId id);

// The caller owns the results.
Run *logbook_load(Logbook *logbook, uint64_t map_hash, RunId id, Error *error);
Map *logbook_load_map(Logbook *logbook, const Run *run, Error *error);

// Keeps a copy, unless it has a run with that id, and the map beside it unless that is NULL. Fails
// at once only if another file has its name.
bool logbook_save(Logbook *logbook, const Run *run, const Map *map, Error *error);

// The same for the player's own attempt, which alone may be pruned later if it is unfinished.
bool logbook_save_attempt(Logbook *logbook, const Run *run, Error *error);

// Whether a run is still being written. If that fails, the run is gone from the logbook.
bool logbook_is_saving(Logbook *logbook, uint64_t map_hash, RunId id);

// For loading on another thread. False if the run has no file.
bool logbook_locate(Logbook *logbook, uint64_t map_hash, RunId id, char path[PATH_SIZE]);

// What saving does with the map.
void logbook_keep_map(Logbook *logbook, const Map *map);

// The times of a personal best outlast its run.
bool logbook_delete(Logbook *logbook, uint64_t map_hash, RunId id, Error *error);

void logbook_choose(Logbook *logbook, uint64_t map_hash, RunId id, bool chosen);
void logbook_choose_many(Logbook *logbook, uint64_t map_hash, const GhostChoice *choices,
                         int32_t count);

// It lasts as long as the logbook.
const Bests *logbook_bests(Logbook *logbook, Board board);

// Only the player's own attempts are to be told here: saving a run makes it no best. Returns
// whether it is the new personal best.
bool logbook_note_attempt(Logbook *logbook, Board board, RunId id, const Split *splits,
                          int32_t split_count, bool counts);
