// The second half of a step, and commands between steps: the only code that changes more than one
// entity at once. It works on the newest state, always in a canonical order. Private to the rules.
#pragma once

#include "shared/sim/event.h"
#include "shared/sim/tuning.h"

typedef struct {
    const Map *map;
    const Rules *rules;
    State *state;
    Events *events;
} CommitContext;

static inline void commit_emit(const CommitContext *commit, StageId stage, Event event) {
    events_add(commit->events, commit->state->step, stage, event);
}

static inline Stage *commit_stage_of(const CommitContext *commit, PlayerId id) {
    return &commit->state->stages[commit->state->players[id].stage];
}
