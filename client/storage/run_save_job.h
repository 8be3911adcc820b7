// The run library's writes, as jobs for a worker, so that no frame waits for the disk.
#pragma once

#include "client/storage/run_lists.h"
#include "shared/base/path.h"

typedef enum {
    SAVE_RUN,     // `run`, to `path`
    SAVE_ATTEMPT, // the same, and then old ones are pruned but for the `spared`
    SAVE_IMPORT,  // moves the file `source` to `path`
    SAVE_MAP,     // `map`, to `path`
    SAVE_CHOICES, // `choices`
    SAVE_BESTS,   // `bests` and a number of new `attempts`, to `path`
} RunSaveKind;

// It owns all that it points to, but the map.
typedef struct {
    RunSaveKind kind;
    LeaderboardKey board; // only the map matters, unless it is for bests
    RunId id;
    char folder[PATH_SIZE], path[PATH_SIZE], source[PATH_SIZE];
    Run *run;
    const Map *map;
    LIST(GhostChoice) choices;
    RunIds spared;
    PersonalBests *bests;
    int32_t attempts;
    bool quiet; // a failure that is likely to repeat has been shown already

    // The result. A failure has been logged as an alert.
    bool saved, prune_failed;
    RunIds pruned;
} RunSaveJob;

// A WorkerFunction, which needs no context.
void run_save_job_run(void *job, void *context);

void run_save_job_destroy(RunSaveJob *job);
