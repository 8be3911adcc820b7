#include "shared/sim/match_point.h"

static int32_t points_at_stake(const Mode *mode, const Rules *rules) {
    if (mode->race || mode->tutorial) {
        return 0;
    }
    return mode->flags ? rules->capture_team_points : mode->one_life ? 1 : rules->kill_points;
}

IdList match_point_players(const State *state, StageId id, const Rules *rules) {
    const Stage *stage = &state->stages[id];
    const Mode *mode = stage_mode(stage);
    const int32_t needed = stage_score_limit(state, stage, rules) - points_at_stake(mode, rules);
    IdList players = {0};
    if ((stage->phase != PHASE_PLAYING && stage->phase != PHASE_COUNTDOWN) || needed <= 0 ||
        points_at_stake(mode, rules) == 0) {
        return players;
    }
    FOR_EACH_ID (member, state->player_ids) {
        const Player *player = &state->players[member];
        if (player->stage == id && player->team != TEAM_SPECTATORS &&
            (mode->teams ? stage->team_scores[player->team] : player->score) >= needed) {
            id_list_append(&players, member);
        }
    }
    return players;
}
