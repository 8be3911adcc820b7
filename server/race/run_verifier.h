// Replays race attempts to verify them, then trims and compresses them, on a worker thread.
#pragma once

#include "shared/base/file.h"
#include "shared/replay/run/run.h"

typedef struct RunVerifier RunVerifier;

typedef struct {
    Run *run;
    PeerId peer; // these three are for the caller's own use
    int32_t seat;
    PublicKey key;
    // The result:
    bool verified;  // it finished, in the time that it claims
    Error fault;    // why a finished one was not
    Bytes packed;   // as run_compress makes it
    Map *new_map;   // private to the verifier
    int32_t weight; // likewise
} VerifyJob;

RunVerifier *run_verifier_create(bool threaded);

// Every job must have been taken back.
void run_verifier_destroy(RunVerifier *verifier);

// Takes the job over. The map is only borrowed.
void run_verifier_submit(RunVerifier *verifier, VerifyJob *job, const Map *map);

// About how many input changes are in the jobs that have not been taken back.
int64_t run_verifier_backlog(const RunVerifier *verifier);

// The oldest job once it is done, or NULL. With `wait`, NULL means that none is left.
VerifyJob *run_verifier_take(RunVerifier *verifier, bool wait);

void verify_job_destroy(VerifyJob *job);
