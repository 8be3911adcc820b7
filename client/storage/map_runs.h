// The list of one map's runs, kept in step with its folder. Private to the run library.
#pragma once

#include "client/storage/run_entry.h"
#include "shared/base/file.h"
#include "shared/base/path.h"

typedef struct {
    uint64_t map_hash;
    char folder[PATH_SIZE]; // empty if all is in memory
    RunEntries entries;     // newest first
    LIST(uint64_t) refused; // the stamps of files that have raised an alert
    bool changed;           // since its index was read
    Map *map;               // while there is no file of it
    bool saving_map;
    int32_t saving_choices;           // jobs
    bool chosen_failed, prune_failed; // the player has been told
} MapRuns;

void map_runs_folder(const char *root, uint64_t map_hash, char path[PATH_SIZE]);

// `root` may be empty.
MapRuns *map_runs_open(const char *root, uint64_t map_hash);
void map_runs_close(MapRuns *map_runs);

// Updates the entries from the folder, and returns whether they changed.
bool map_runs_scan(MapRuns *map_runs);

// Remembers a file that cannot be added, and returns whether the player has yet to be told.
bool map_runs_refuse(MapRuns *map_runs, uint64_t stamp);

RunEntry *map_runs_find(const MapRuns *map_runs, RunId id);
void map_runs_path(const MapRuns *map_runs, const char *name, char path[PATH_SIZE]);

// Lists a copy of a run whose file, of that name, is still to be written.
RunEntry *map_runs_hold(MapRuns *map_runs, const Run *run, const char *name);

// Frees that copy, once the file has been written.
void map_runs_mark_written(MapRuns *map_runs, RunEntry *entry);

// Removes the entry, and not its file.
void map_runs_drop(MapRuns *map_runs, RunEntry *entry);
