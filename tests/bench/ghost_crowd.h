// As many ghosts as a race can have, all of one run.
#pragma once

#include "client/model/race/ghost_set.h"
#include "client/storage/prefs.h"

static inline GhostSet ghost_crowd(const Run *run, const Map *map) {
    GhostSet ghosts = {0};
    for (int32_t i = 0; i < MOST_GHOSTS; i++) {
        ghost_set_add(&ghosts, run_id_create(), GHOST_RECENT);
        Run *copy = run_copy(run);
        copy->id = ghosts.slots.items[i].id;
        ghosts.slots.items[i].ghost = ghost_of(copy, map);
    }
    return ghosts;
}

// Presses fire at each change of the keys, which is more often than any weapon reloads. The run may
// then go another way.
static inline void run_add_firing(Run *run, const Map *map) {
    for (int32_t i = 0; i < run->input_log.changes.count; i++) {
        InputChange *change = &run->input_log.changes.items[i];
        if (change->kind == INPUT_CHANGE_CONTROLS) {
            Input input = input_change_to_input(change);
            input.fire = (Button){true, (uint8_t)(i % PRESS_CYCLE)};
            *change = input_change_from_input(change->step, change->player, &input);
        }
    }
    run_recompute(run, map, run->steps);
}
