// Reads and unpacks runs away from the frame, one at a time and in order.
#pragma once

#include "shared/base/file.h"
#include "shared/replay/run/run.h"

typedef enum {
    RUN_JOB_ATTEMPT, // a parcel
    RUN_JOB_RECORD,  // a parcel
    RUN_JOB_GHOST,   // a parcel
    RUN_JOB_AUTHOR,  // a file
    RUN_JOB_STORED,  // a file, that of `id`
} RunJobKind;

typedef struct {
    RunJobKind kind;
    Bytes parcel;
    char path[PATH_SIZE];
    RunId id;

    Run *run;    // NULL if it could not be had
    Error error; // empty unless that failed
} RunJob;

typedef struct RunIo RunIo;

// Without `threaded`, the work is done when it is asked for.
RunIo *run_io_create(bool threaded);

// Every chore must have been taken back.
void run_io_destroy(RunIo *run_io);

int32_t run_io_backlog(const RunIo *run_io);

// Takes the parcel.
void run_io_post(RunIo *run_io, const RunJob *run_job);

// False if none is done, or with `wait` if there is none. The caller owns the run.
bool run_io_take(RunIo *run_io, bool wait, RunJob *run_job);
