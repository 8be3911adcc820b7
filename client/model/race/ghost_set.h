// The ghosts that run with one seat.
#pragma once

#include "client/model/race/ghost.h"
#include "shared/replay/run/medal.h"

// A run that is wanted for several reasons has the first of these roles.
typedef enum {
    GHOST_BEST,
    GHOST_RECORD,
    GHOST_MEDAL, // the author's run, slowed to a medal's time
    GHOST_AUTHOR,
    GHOST_INVITED, // by /ghost
    GHOST_CHOSEN,
    GHOST_RECENT,
} GhostRole;

typedef struct {
    GhostRole role;
    RunId id;
    Medal medal;  // for GHOST_MEDAL
    double speed; // at which its run is played
    bool failed;  // it could not be loaded
    Ghost ghost;  // its run is NULL until it has loaded
} GhostSlot;

// A zeroed one is empty.
typedef struct {
    LIST(GhostSlot) slots;
    int64_t time_ns; // as last shown
} GhostSet;

// Returns the new slot. NULL, and does nothing, if it is there already or there are MOST_GHOSTS.
GhostSlot *ghost_set_add(GhostSet *ghosts, RunId id, GhostRole role);

// Takes ownership of `wanted` as the new set, keeping the ghosts that are already loaded.
void ghost_set_replace(GhostSet *ghosts, GhostSet wanted);
void ghost_set_release(GhostSet *ghosts);

// Both may return NULL. The second finds the first slot that is not loaded yet.
GhostSlot *ghost_set_find(const GhostSet *ghosts, RunId id);
GhostSlot *ghost_set_missing(const GhostSet *ghosts);

// The time in the slot's run that shows at that time since the start.
static inline int64_t ghost_slot_time_ns(const GhostSlot *slot, int64_t time_ns) {
    return (int64_t)((double)time_ns * slot->speed);
}

// Moves every ghost to that time since the start, with a bounded amount of work. A negative time
// hides them, and prepares them for the start.
void ghost_set_seek(GhostSet *ghosts, int64_t time_ns);
