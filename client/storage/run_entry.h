// The summary of a stored run, which lists show without loading the run.
#pragma once

#include "client/storage/file_title.h"
#include "client/storage/run_lists.h"

typedef struct {
    RunId id;
    int64_t date;
    LeaderboardKey board;
    int64_t time_ns; // the lap time, or the length of an unfinished run
    bool finished, edited;
    bool chosen; // to be a ghost
    char name[NAME_SIZE], map_name[MAP_NAME_SIZE];
    char file[RUN_FILE_SIZE];
    uint64_t stamp; // of the file
    Run *held;      // a copy in memory, until its file has been written
} RunEntry;

typedef LIST(RunEntry) RunEntries;

// Whether its file has a name from a person, and not its id.
bool run_entry_has_title(const RunEntry *entry);

// That name, or else one made of its map, its time and its runner.
FileTitle run_entry_title(const RunEntry *entry);
