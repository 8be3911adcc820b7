#include "shared/sim/mode_definition.h"

// Only outlasting the others scores.
static bool decide_round(const CommitContext *commit, StageId stage, PlayerId *winner) {
    State *state = commit->state;
    PlayerId survivor = NOBODY;
    FOR_EACH_ID (id, state->player_ids) {
        const Player *player = &state->players[id];
        if (player->stage == stage && player->team != TEAM_SPECTATORS && !player->eliminated) {
            if (survivor != NOBODY) {
                return false;
            }
            survivor = id;
        }
    }
    if (survivor != NOBODY) {
        state->players[survivor].score++;
    }
    *winner = survivor;
    return true;
}

const Mode mode_lms = {
    .id = 4,
    .name = "lms",
    .title = "Last tee standing",
    .goal = "One life a round: outlast the rest",
    .default_map = "quarry",
    .score_limit = 5,
    .min_players = 2,
    .one_life = true,
    .decide_round = decide_round,
};
