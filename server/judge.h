// Replays attempts, trims them and packs them, away from the tick.
#pragma once

#include "base/file.h"
#include "replay/run.h"

typedef struct Judge Judge;

typedef struct {
    Run *run;
    PeerId peer; // these three are for the caller's own use
    int32_t seat;
    PublicKey key;
    // The verdict:
    bool verified;  // it finished, in the time that it claims
    Error fault;    // why a finished one was not
    Bytes packed;   // as run_compress makes it
    Map *new_map;   // the judge's own
    int32_t weight; // likewise
} Case;

Judge *judge_create(bool threaded);

// Every case must have been taken back.
void judge_destroy(Judge *judge);

// Takes the case over. The map is only borrowed.
void judge_submit(Judge *judge, Case *attempt, const Map *map);

// About how many keystrokes are in the cases that have not been taken back.
int64_t judge_backlog(const Judge *judge);

// The oldest case once it is decided, or NULL. With `wait`, NULL means that none is left.
Case *judge_take(Judge *judge, bool wait);

void case_destroy(Case *attempt);
