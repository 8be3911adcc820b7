#include "shared/sim/switches.h"

void switch_step(const Switch *old, Switch *next) {
    *next = (Switch){old->off != (old->wait == 1), count_down(old->wait)};
}

// Of two tees that set a switch both ways in one step, the one that turns it off has its way.
static void grant_kind(const CommitContext *commit, const Requests *requests, MarkKind kind) {
    State *state = commit->state;
    FOR_EACH_ID (id, state->player_ids) {
        const TeeRequests *asked = &requests->tees[id];
        const StageId stage = state->players[id].stage;
        for (int32_t i = 0; i < asked->crossing_count; i++) {
            const Mark *mark = asked->crossings[i].mark;
            if (mark->kind != kind || mark->number == 0) {
                continue;
            }
            Switch *lever = &state->switches[stage][mark->number];
            const bool off = kind == MARK_SWITCH_OFF;
            if (lever->off != off) {
                commit_emit(commit, stage,
                            (Event){.kind = EVENT_TOGGLE, .tee = id, .amount = mark->number});
            }
            *lever = (Switch){off, mark->seconds * STEPS_PER_SECOND};
        }
    }
}

void switches_commit(const CommitContext *commit, const Requests *requests) {
    grant_kind(commit, requests, MARK_SWITCH_ON);
    grant_kind(commit, requests, MARK_SWITCH_OFF);
}
