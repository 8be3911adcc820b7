// The ghosts that run with one seat.
#pragma once

#include "race/ghost.h"

// A run that is wanted for several reasons goes by the first.
typedef enum {
    GHOST_BEST,
    GHOST_RECORD,
    GHOST_AUTHOR,
    GHOST_INVITED, // by /ghost
    GHOST_CHOSEN,
    GHOST_RECENT,
} GhostRole;

typedef struct {
    GhostRole role;
    RunId id;
    bool failed; // to be loaded
    Ghost ghost; // its run is NULL until it has been
} Rival;

// A zeroed one is empty.
typedef struct {
    LIST(Rival) rivals;
    int64_t time_ns; // as last shown
} Troupe;

// Does nothing if it is there already, or there are MOST_GHOSTS.
void troupe_add(Troupe *troupe, RunId id, GhostRole role);

// Becomes `wanted`, which it takes, keeping what it has loaded of that.
void troupe_replace(Troupe *troupe, Troupe wanted);
void troupe_release(Troupe *troupe);

// Both may be NULL. The second is the first that is yet to be loaded.
Rival *troupe_find(const Troupe *troupe, RunId id);
Rival *troupe_missing(const Troupe *troupe);

// Brings all to that time of their laps, with a bounded amount of work. A negative one hides them,
// and readies them for the start.
void troupe_seek(Troupe *troupe, int64_t time_ns);
