// A race as a row of moves, in each of which the runners hold their keys still.
#pragma once

#include "lab/guide.h"
#include "lab/sandbox.h"

typedef struct {
    Input inputs[MAX_RUNNERS]; // the aim counts only where move_needs_aim
} Move;

typedef struct {
    int32_t runners;
    int32_t hold; // steps that each move lasts
    LIST(Move) list;
} Moves;

static inline bool move_needs_aim(const Input *before, const Input *input) {
    return input->fire.held || input->hook.presses != before->hook.presses;
}

// A race on a copy of the map, with players from 0 up at the spawn. A team has a stage to itself.
Sandbox *moves_set_up(const Map *map, int32_t runners);

// Plays them from that start, turning each aim smoothly to where it is next needed. Returns the
// first runner's last attempt, or NULL if nobody started.
Run *moves_record(const Moves *moves, const Map *map);
