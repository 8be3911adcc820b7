// Who plays on which side.
#include "sim/flag.h"
#include "sim/mode.h"

typedef struct {
    int32_t all[TEAM_COUNT], people[TEAM_COUNT];
} Heads;

static Heads count_heads(const State *state, StageId stage, PlayerId except) {
    Heads heads = {0};
    FOR_EACH_ID (id, state->player_ids) {
        const Player *player = &state->players[id];
        if (player->stage == stage && id != except) {
            heads.all[player->team]++;
            heads.people[player->team] += !player->bot;
        }
    }
    return heads;
}

Team team_for_newcomer(const State *state, PlayerId id) {
    const Player *player = &state->players[id];
    const Stage *stage = &state->stages[player->stage];
    if (!stage_mode(stage)->teams) {
        return TEAM_NONE;
    }
    const Heads heads = count_heads(state, player->stage, id);
    const int32_t reasons[] = {
        player->bot ? 0 : heads.people[TEAM_RED] - heads.people[TEAM_BLUE],
        heads.all[TEAM_RED] - heads.all[TEAM_BLUE],
        stage->team_scores[TEAM_RED] - stage->team_scores[TEAM_BLUE],
    };
    for (int32_t i = 0; i < COUNT_OF(reasons); i++) {
        if (reasons[i] != 0) {
            return reasons[i] < 0 ? TEAM_RED : TEAM_BLUE;
        }
    }
    return state_lot(state, LOT_TEAM, id) % 2 == 0 ? TEAM_RED : TEAM_BLUE;
}

// Bots will make way, so only people can fill a team.
bool team_has_room(const Referee *referee, PlayerId id, Team team) {
    const Heads heads = count_heads(referee->state, referee->state->players[id].stage, id);
    const int32_t playing = heads.all[TEAM_RED] + heads.all[TEAM_BLUE] + 1;
    return referee->rules->team_balance == 0 || heads.people[team] < (playing + 1) / 2;
}

void team_assign(const Referee *referee, PlayerId id, Team team) {
    Player *player = &referee->state->players[id];
    const Stage *stage = referee_stage_of(referee, id);
    tee_withdraw(referee, id);
    player->team = team;
    player->idle = 0;
    player->eliminated = stage_mode(stage)->one_life &&
                         (phase_is_fight(stage->phase) || stage->phase == PHASE_ROUND_OVER);
}

// A bot changes sides at once; a person only if no bot can, and only while dead.
void teams_balance(const Referee *referee, StageId stage) {
    const State *state = referee->state;
    if (referee->rules->team_balance == 0 || !stage_mode(&state->stages[stage])->teams) {
        return;
    }
    const Heads heads = count_heads(state, stage, NOBODY);
    const int32_t excess = heads.all[TEAM_RED] - heads.all[TEAM_BLUE];
    if (int_abs(excess) < 2) {
        return;
    }
    const Team larger = excess > 0 ? TEAM_RED : TEAM_BLUE;
    const bool has_bots = heads.all[larger] > heads.people[larger];
    PlayerId chosen = NOBODY;
    FOR_EACH_ID (id, state->player_ids) {
        const Player *player = &state->players[id];
        const bool may_move =
            has_bots ? player->bot && flag_carried_by(state, referee->map, id) == NO_FLAG
                     : state->tees[id].state != TEE_ALIVE;
        if (player->stage == stage && player->team == larger && may_move &&
            (chosen == NOBODY ||
             state_lot(state, LOT_TEAM, id) < state_lot(state, LOT_TEAM, chosen))) {
            chosen = id;
        }
    }
    if (chosen != NOBODY) {
        team_assign(referee, chosen, larger == TEAM_RED ? TEAM_BLUE : TEAM_RED);
        referee_announce(referee, stage, (Event){.kind = EVENT_REBALANCED, .tee = chosen});
    }
}
