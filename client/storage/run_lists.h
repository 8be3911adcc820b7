// The JSON files in one map's folder of runs: see docs/ghosts.md. Functions that change a file
// block on the disk, so call them on a worker. Another running game may share the folder, so each
// change reads, merges and writes under a lock. A file that cannot be read is never overwritten.
#pragma once

#include "client/storage/personal_bests.h"
#include "shared/base/file.h"

enum { KEPT_UNFINISHED = 200, RUN_FILE_SIZE = 256 };

typedef LIST(RunId) RunIds;

typedef struct {
    RunId id;
    bool chosen;
} GhostChoice;

// Its index, or -1.
int32_t run_ids_find(const RunIds *ids, RunId id);

// The name that the game gives a run's file.
void run_file_name(RunId id, char name[RUN_FILE_SIZE]);

// One of the folder's JSON files. `*json` is NULL if there is none, or on failure.
bool run_list_read(const char *path, int32_t version, cJSON **json, Error *error);

// Adds to `chosen`.
bool chosen_read(const char *folder, RunIds *chosen, Error *error);
bool chosen_change(const char *folder, const GhostChoice *choices, int32_t count, Error *error);

// Without a file, they are empty.
bool bests_read(const char *path, PersonalBests *bests, Error *error);
// Merges in the better times of `bests`, and adds to the count of attempts.
bool bests_add(const char *path, const PersonalBests *bests, int32_t attempts, Error *error);

// Lists an unfinished attempt that the game has just written. Deletes the oldest listed ones beyond
// KEPT_UNFINISHED, except the chosen and the `spared`, and adds their ids to `pruned`.
bool attempts_add(const char *folder, RunId id, const RunIds *spared, RunIds *pruned, Error *error);
