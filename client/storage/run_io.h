// Reads and decompresses runs on a worker, one at a time and in order.
#pragma once

#include "client/storage/author_run.h"
#include "shared/base/file.h"
#include "shared/base/path.h"
#include "shared/replay/run/run.h"

typedef enum {
    RUN_JOB_ATTEMPT, // from `compressed`
    RUN_JOB_RECORD,  // from `compressed`
    RUN_JOB_GHOST,   // from `compressed`
    RUN_JOB_AUTHOR,  // from `author`; to find none is no failure
    RUN_JOB_STORED,  // from `path`; it is the run `id`
} RunJobKind;

typedef struct {
    RunJobKind kind;
    Bytes compressed;
    char path[PATH_SIZE];
    RunId id;
    AuthorRunQuery author;

    Run *run;    // NULL if it could not be loaded
    Error error; // empty unless that failed
} RunJob;

typedef struct RunIo RunIo;

// Without `threaded`, each job runs as it is posted.
RunIo *run_io_create(bool threaded);

// Every job must have been taken back.
void run_io_destroy(RunIo *run_io);

int32_t run_io_backlog(const RunIo *run_io);

// Takes ownership of `compressed`.
void run_io_post(RunIo *run_io, const RunJob *run_job);

// False if none is done, or with `wait` if there is none. The caller owns the run.
bool run_io_take(RunIo *run_io, bool wait, RunJob *run_job);
