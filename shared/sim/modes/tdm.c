#include "shared/sim/mode_definition.h"

static void score_kill(const CommitContext *commit, const Kill *kill) {
    score_kill_for_player(commit, kill);
    commit_stage_of(commit, kill->victim)->team_scores[kill->team] +=
        kill_score(commit->rules, kill);
}

const Mode mode_tdm = {
    .id = 1,
    .name = "tdm",
    .title = "Team deathmatch",
    .goal = "Outscore the other team",
    .default_map = "quarry",
    .score_limit = 40,
    .teams = true,
    .slow_respawn = true,
    .allows_ghosts = true,
    .score_kill = score_kill,
};
