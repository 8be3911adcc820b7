#include "shared/sim/switches.h"

void switch_step(const Switch *old, Switch *next) {
    *next = (Switch){old->off != (old->wait == 1), count_down(old->wait)};
}

// If two tees set a switch both ways in one step, off wins.
static void commit_kind(const CommitContext *commit, const Requests *requests, MarkKind kind) {
    State *state = commit->state;
    FOR_EACH_ID (id, state->player_ids) {
        const TeeRequests *requested = &requests->tees[id];
        const StageId stage = state->players[id].stage;
        for (int32_t i = 0; i < requested->crossing_count; i++) {
            const Mark *mark = requested->crossings[i].mark;
            if (mark->kind != kind || mark->number == 0) {
                continue;
            }
            Switch *target = &state->switches[stage][mark->number];
            const bool off = kind == MARK_SWITCH_OFF;
            if (target->off != off) {
                commit_emit(commit, stage,
                            (Event){.kind = EVENT_TOGGLE, .tee = id, .amount = mark->number});
            }
            *target = (Switch){off, switch_mark_steps(mark)};
        }
    }
}

void switches_commit(const CommitContext *commit, const Requests *requests) {
    commit_kind(commit, requests, MARK_SWITCH_ON);
    commit_kind(commit, requests, MARK_SWITCH_OFF);
}
