#include "race/troupe.h"

#include "prefs/prefs.h"

enum { STEPS_A_FRAME = 700 }; // of one tee

Rival *troupe_find(const Troupe *troupe, RunId id) {
    for (int32_t i = 0; i < troupe->rivals.count; i++) {
        if (run_ids_equal(troupe->rivals.items[i].id, id)) {
            return &troupe->rivals.items[i];
        }
    }
    return NULL;
}

Rival *troupe_missing(const Troupe *troupe) {
    for (int32_t i = 0; i < troupe->rivals.count; i++) {
        if (troupe->rivals.items[i].ghost.run == NULL && !troupe->rivals.items[i].failed) {
            return &troupe->rivals.items[i];
        }
    }
    return NULL;
}

void troupe_add(Troupe *troupe, RunId id, GhostRole role) {
    if (troupe->rivals.count < MOST_GHOSTS && troupe_find(troupe, id) == NULL) {
        *LIST_ADD(troupe->rivals) = (Rival){.role = role, .id = id};
    }
}

void troupe_replace(Troupe *troupe, Troupe wanted) {
    for (int32_t i = 0; i < troupe->rivals.count; i++) {
        Rival *former = &troupe->rivals.items[i];
        Rival *rival = troupe_find(&wanted, former->id);
        if (rival != NULL) {
            rival->ghost = former->ghost;
            rival->failed = former->failed;
        } else {
            ghost_release(&former->ghost);
        }
    }
    free(troupe->rivals.items);
    troupe->rivals = wanted.rivals;
}

void troupe_release(Troupe *troupe) {
    troupe_replace(troupe, (Troupe){0});
}

void troupe_seek(Troupe *troupe, int64_t time_ns) {
    int32_t budget = STEPS_A_FRAME;
    troupe->time_ns = time_ns;
    for (int32_t i = 0; i < troupe->rivals.count; i++) {
        Ghost *ghost = &troupe->rivals.items[i].ghost;
        if (ghost->run != NULL) {
            ghost_seek(ghost, MAX(time_ns, 0), &budget);
            ghost->tees.count = time_ns < 0 ? 0 : ghost->tees.count;
        }
    }
}
