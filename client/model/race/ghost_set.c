#include "client/model/race/ghost_set.h"

#include "client/storage/prefs.h"

enum { STEP_BUDGET = 700 }; // a frame, counting each tee's steps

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

GhostSlot *ghost_set_add(GhostSet *ghosts, RunId id, GhostRole role) {
    if (ghosts->slots.count == MOST_GHOSTS || ghost_set_find(ghosts, id) != NULL) {
        return NULL;
    }
    GhostSlot *slot = LIST_ADD(ghosts->slots);
    *slot = (GhostSlot){.role = role, .id = id, .speed = 1};
    return slot;
}

void ghost_set_replace(GhostSet *ghosts, GhostSet wanted) {
    for (int32_t i = 0; i < ghosts->slots.count; i++) {
        GhostSlot *old = &ghosts->slots.items[i];
        GhostSlot *ghost_slot = ghost_set_find(&wanted, old->id);
        if (ghost_slot != NULL) {
            ghost_slot->ghost = old->ghost;
            ghost_slot->failed = old->failed;
        } else {
            ghost_release(&old->ghost);
        }
    }
    free(ghosts->slots.items);
    ghosts->slots = wanted.slots;
}

void ghost_set_release(GhostSet *ghosts) {
    ghost_set_replace(ghosts, (GhostSet){0});
}

void ghost_set_seek(GhostSet *ghosts, int64_t time_ns) {
    int32_t budget = STEP_BUDGET;
    ghosts->time_ns = time_ns;
    for (int32_t i = 0; i < ghosts->slots.count; i++) {
        Ghost *ghost = &ghosts->slots.items[i].ghost;
        if (ghost->run != NULL) {
            ghost_seek(ghost, ghost_slot_time_ns(&ghosts->slots.items[i], MAX(time_ns, 0)),
                       &budget);
            ghost->tees.count = time_ns < 0 ? 0 : ghost->tees.count;
        }
    }
}
