#include "sim/mode.h"

static void score_kill(const Referee *referee, const Kill *kill) {
    score_kill_for_player(referee, kill);
    if (kill->had_flag && !kill->blunder && kill->killer != NOBODY) {
        referee->state->players[kill->killer].score += referee->rules->flag_points;
    }
}

const Mode mode_ctf = {
    .id = 2,
    .name = "ctf",
    .title = "Capture the flag",
    .goal = "Bring their flag to yours",
    .map = "ravine",
    .score_limit = 500,
    .teams = true,
    .flags = true,
    .score_kill = score_kill,
};
