// Reads and unpacks runs away from the frame, one at a time and in order.
#pragma once

#include "race/logbook.h"

typedef enum {
    CHORE_ATTEMPT, // a parcel
    CHORE_RECORD,  // a parcel
    CHORE_GHOST,   // a parcel
    CHORE_AUTHOR,  // a file
    CHORE_LOGGED,  // a file, that of `id`
} ChoreKind;

typedef struct {
    ChoreKind kind;
    Bytes parcel;
    char path[PATH_SIZE];
    RunId id;

    Run *run;    // NULL if it could not be had
    Error error; // empty unless that failed
} Chore;

typedef struct Porter Porter;

// Without `threaded`, the work is done when it is asked for.
Porter *porter_create(bool threaded);

// Every chore must have been taken back.
void porter_destroy(Porter *porter);

int32_t porter_backlog(const Porter *porter);

// Takes the parcel.
void porter_send(Porter *porter, const Chore *chore);

// False if none is done, or with `wait` if there is none. The caller owns the run.
bool porter_take(Porter *porter, bool wait, Chore *chore);
