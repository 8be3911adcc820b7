// The tees' positions in the last ticks, as snapshots showed them, for lag compensation.
#pragma once

#include "shared/sim/state.h"

enum { POSITION_HISTORY_TICKS = 12 };

typedef struct {
    uint32_t step; // as state_game_step
    IdSet present;
    uint8_t lives[MAX_PLAYERS];
    Vec positions[MAX_PLAYERS];
} PositionFrame;

// A zeroed one is empty.
typedef struct {
    int32_t count, newest;
    PositionFrame frames[POSITION_HISTORY_TICKS];
    Fixed spread; // no tee's frames lie further than this from its newest, along either axis
} PositionHistory;

// The newest has age 0.
static inline const PositionFrame *position_history_frame(const PositionHistory *history,
                                                          int32_t age) {
    return &history->frames[history->newest - age +
                            (age > history->newest ? POSITION_HISTORY_TICKS : 0)];
}

static inline bool position_frame_has(const PositionFrame *frame, PlayerId id, uint8_t life) {
    return id_set_has(&frame->present, id) && frame->lives[id] == life;
}

// States must come in rising order of step; some may be left out. A pause adds no frames.
void position_history_record(PositionHistory *history, const State *state);
void position_history_add(PositionHistory *history, const PositionFrame *frame);

// Where a tee that is solid in `state` was `lag` quarter steps before it. False if its present life
// had not begun.
bool position_history_find(const PositionHistory *history, const State *state, PlayerId id,
                           int32_t lag, Vec *where);

// A bound on how far position_history_find puts any tee from where it is in `state`, along either
// axis.
Fixed position_history_max_offset(const PositionHistory *history, const State *state);
