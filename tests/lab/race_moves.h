// A race as a sequence of moves. During each move the runners' keys do not change.
#pragma once

#include "tests/lab/race_heuristic.h"
#include "tests/lab/sandbox.h"

typedef struct {
    Input inputs[MAX_RUNNERS]; // the aim counts only where race_move_needs_aim
} RaceMove;

typedef struct {
    int32_t runners;
    int32_t hold; // steps that each move lasts
    LIST(RaceMove) list;
} RaceMoves;

static inline bool race_move_needs_aim(const Input *before, const Input *input) {
    return input->fire.held || input->hook.presses != before->hook.presses;
}

// A race on a copy of the map, with players from 0 up at the spawn. A team has a stage to itself.
Sandbox *race_moves_set_up(const Map *map, int32_t runners);

// Plays them from that start, turning each aim smoothly to where it is next needed. Returns the
// first runner's last attempt, or NULL if nobody started.
Run *race_moves_record(const RaceMoves *moves, const Map *map);
