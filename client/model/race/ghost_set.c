#include "client/model/race/ghost_set.h"

#include "client/storage/prefs.h"

enum { STEPS_A_FRAME = 700 }; // of one tee

GhostSlot *ghost_set_find(const GhostSet *ghosts, RunId id) {
    for (int32_t i = 0; i < ghosts->slots.count; i++) {
        if (run_ids_equal(ghosts->slots.items[i].id, id)) {
            return &ghosts->slots.items[i];
        }
    }
    return NULL;
}

GhostSlot *ghost_set_missing(const GhostSet *ghosts) {
    for (int32_t i = 0; i < ghosts->slots.count; i++) {
        if (ghosts->slots.items[i].ghost.run == NULL && !ghosts->slots.items[i].failed) {
            return &ghosts->slots.items[i];
        }
    }
    return NULL;
}

void ghost_set_add(GhostSet *ghosts, RunId id, GhostRole role) {
    if (ghosts->slots.count < MOST_GHOSTS && ghost_set_find(ghosts, id) == NULL) {
        *LIST_ADD(ghosts->slots) = (GhostSlot){.role = role, .id = id};
    }
}

void ghost_set_replace(GhostSet *ghosts, GhostSet wanted) {
    for (int32_t i = 0; i < ghosts->slots.count; i++) {
        GhostSlot *former = &ghosts->slots.items[i];
        GhostSlot *ghost_slot = ghost_set_find(&wanted, former->id);
        if (ghost_slot != NULL) {
            ghost_slot->ghost = former->ghost;
            ghost_slot->failed = former->failed;
        } else {
            ghost_release(&former->ghost);
        }
    }
    free(ghosts->slots.items);
    ghosts->slots = wanted.slots;
}

void ghost_set_release(GhostSet *ghosts) {
    ghost_set_replace(ghosts, (GhostSet){0});
}

void ghost_set_seek(GhostSet *ghosts, int64_t time_ns) {
    int32_t budget = STEPS_A_FRAME;
    ghosts->time_ns = time_ns;
    for (int32_t i = 0; i < ghosts->slots.count; i++) {
        Ghost *ghost = &ghosts->slots.items[i].ghost;
        if (ghost->run != NULL) {
            ghost_seek(ghost, MAX(time_ns, 0), &budget);
            ghost->tees.count = time_ns < 0 ? 0 : ghost->tees.count;
        }
    }
}
