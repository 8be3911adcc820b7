#include "sim/mode.h"

static void score_kill(const Referee *referee, const Kill *kill) {
    score_kill_for_player(referee, kill);
    referee_stage_of(referee, kill->victim)->team_scores[kill->team] +=
        kill_worth(referee->rules, kill);
}

const Mode mode_tdm = {
    .id = 1,
    .name = "tdm",
    .title = "Team deathmatch",
    .goal = "Outscore the other team",
    .map = "quarry",
    .score_limit = 40,
    .teams = true,
    .slow_respawn = true,
    .ghosts = true,
    .score_kill = score_kill,
};
