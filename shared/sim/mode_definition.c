#include "shared/sim/mode_definition.h"

int32_t kill_score(const Rules *rules, const Kill *kill) {
    return kill->is_self_or_teammate ? -rules->kill_points : rules->kill_points;
}

void score_kill_for_player(const CommitContext *commit, const Kill *kill) {
    if (kill->killer != NOBODY) {
        commit->state->players[kill->killer].score += kill_score(commit->rules, kill);
    }
}
