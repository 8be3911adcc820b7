#include "sim/mode.h"

// Only outlasting the others scores.
static void settle(const Referee *referee, StageId stage) {
    State *state = referee->state;
    PlayerId survivor = NOBODY;
    FOR_EACH_ID (id, state->player_ids) {
        const Player *player = &state->players[id];
        if (player->stage == stage && player->team != TEAM_SPECTATORS && !player->eliminated) {
            if (survivor != NOBODY) {
                return;
            }
            survivor = id;
        }
    }
    if (survivor != NOBODY) {
        state->players[survivor].score++;
    }
    match_end_round(referee, stage, survivor);
}

const Mode mode_lms = {
    .id = 4,
    .name = "lms",
    .title = "Last tee standing",
    .goal = "One life a round: outlast the rest",
    .map = "quarry",
    .score_limit = 5,
    .least_players = 2,
    .one_life = true,
    .settle = settle,
};
