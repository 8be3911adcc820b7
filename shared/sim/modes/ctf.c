#include "shared/sim/mode_definition.h"

static void score_kill(const CommitContext *commit, const Kill *kill) {
    score_kill_for_player(commit, kill);
    if (kill->had_flag && !kill->is_self_or_teammate && kill->killer != NOBODY) {
        commit->state->players[kill->killer].score += commit->rules->flag_points;
    }
}

const Mode mode_ctf = {
    .id = 2,
    .name = "ctf",
    .title = "Capture the flag",
    .goal = "Bring their flag to yours",
    .default_map = "ravine",
    .score_limit = 500,
    .teams = true,
    .flags = true,
    .score_kill = score_kill,
};
