// What the second half of a step (the commit) and commands work on. Only they change more than one
// entity at once. They edit the new state in place, always in the same order.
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
