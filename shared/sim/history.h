// Where the tees were at the last ticks, as snapshots showed them: what lag compensation judges by.
#pragma once

#include "sim/state.h"

enum { HISTORY_TICKS = 12 };

typedef struct {
    uint32_t step;
    IdSet seen;
    uint8_t lives[MAX_PLAYERS];
    Vec positions[MAX_PLAYERS];
} HistoryFrame;

// A zeroed one is empty.
typedef struct {
    int32_t count, newest;
    HistoryFrame frames[HISTORY_TICKS];
    Fixed spread; // no tee's frames lie further than this from its newest, along either axis
} History;

// The newest has age 0.
static inline const HistoryFrame *history_frame(const History *history, int32_t age) {
    return &history->frames[(history->newest + HISTORY_TICKS - age) % HISTORY_TICKS];
}

static inline bool history_shows(const HistoryFrame *frame, PlayerId id, uint8_t life) {
    return id_set_has(&frame->seen, id) && frame->lives[id] == life;
}

// States must come in rising order of step; some may be left out.
void history_record(History *history, const State *state);
void history_add(History *history, const HistoryFrame *frame);

// Where a tee that is solid in `state` was `lag` quarter steps before it. False if its present life
// had not begun.
bool history_find(const History *history, const State *state, PlayerId id, int32_t lag, Vec *where);

// A bound on how far history_find puts any tee from where it is in `state`, along either axis.
Fixed history_reach(const History *history, const State *state);
