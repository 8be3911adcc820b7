#include "shared/sim/team.h"

#include "shared/sim/despawn.h"
#include "shared/sim/flag.h"
#include "shared/sim/mode.h"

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

Team team_choose(const State *state, PlayerId id) {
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
    return state_tie_break(state, TIE_BREAK_TEAM, id) % 2 == 0 ? TEAM_RED : TEAM_BLUE;
}

// Bots will make way, so only people can fill a team.
bool team_has_room(const CommitContext *commit, PlayerId id, Team team) {
    const Heads heads = count_heads(commit->state, commit->state->players[id].stage, id);
    const int32_t playing = heads.all[TEAM_RED] + heads.all[TEAM_BLUE] + 1;
    return commit->rules->team_balance == 0 || heads.people[team] < (playing + 1) / 2;
}

void team_assign(const CommitContext *commit, PlayerId id, Team team) {
    Player *player = &commit->state->players[id];
    const Stage *stage = commit_stage_of(commit, id);
    tee_despawn(commit, id);
    player->team = team;
    player->idle = 0;
    player->eliminated = stage_mode(stage)->one_life &&
                         (phase_is_in_play(stage->phase) || stage->phase == PHASE_ROUND_OVER);
}

// A bot changes sides at once; a person only if no bot can, and only while dead.
void teams_balance(const CommitContext *commit, StageId stage) {
    const State *state = commit->state;
    if (commit->rules->team_balance == 0 || !stage_mode(&state->stages[stage])->teams) {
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
            has_bots ? player->bot && flag_carried_by(state, commit->map, id) == NO_FLAG
                     : state->tees[id].state != TEE_ALIVE;
        if (player->stage == stage && player->team == larger && may_move &&
            (chosen == NOBODY || state_tie_break(state, TIE_BREAK_TEAM, id) <
                                     state_tie_break(state, TIE_BREAK_TEAM, chosen))) {
            chosen = id;
        }
    }
    if (chosen != NOBODY) {
        team_assign(commit, chosen, larger == TEAM_RED ? TEAM_BLUE : TEAM_RED);
        commit_emit(commit, stage, (Event){.kind = EVENT_REBALANCED, .tee = chosen});
    }
}
