// The ghosts that run with one seat.
#pragma once

#include "client/model/race/ghost.h"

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
} GhostSlot;

// A zeroed one is empty.
typedef struct {
    LIST(GhostSlot) slots;
    int64_t time_ns; // as last shown
} GhostSet;

// Does nothing if it is there already, or there are MOST_GHOSTS.
void ghost_set_add(GhostSet *ghosts, RunId id, GhostRole role);

// Becomes `wanted`, which it takes, keeping what it has loaded of that.
void ghost_set_replace(GhostSet *ghosts, GhostSet wanted);
void ghost_set_release(GhostSet *ghosts);

// Both may be NULL. The second is the first that is yet to be loaded.
GhostSlot *ghost_set_find(const GhostSet *ghosts, RunId id);
GhostSlot *ghost_set_missing(const GhostSet *ghosts);

// Brings all to that time of their laps, with a bounded amount of work. A negative one hides them,
// and readies them for the start.
void ghost_set_seek(GhostSet *ghosts, int64_t time_ns);
