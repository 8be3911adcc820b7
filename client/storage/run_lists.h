// The files in one map's folder of runs: see docs/ghosts.md. Whatever changes a file waits for the
// disk, so it is for the saver's thread. Another game may share the folder, so each change is made
// to what the file holds, under a lock. A file that cannot be read is never written over.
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
// Takes in whatever is better in `bests`, and adds to the count of attempts.
bool bests_add(const char *path, const PersonalBests *bests, int32_t attempts, Error *error);

// Lists an unfinished attempt that the game has just written, and deletes the oldest of those
// listed beyond KEPT_UNFINISHED, save the chosen and the `spared`. Adds the deleted ones to
// `pruned`.
bool attempts_add(const char *folder, RunId id, const RunIds *spared, RunIds *pruned, Error *error);
