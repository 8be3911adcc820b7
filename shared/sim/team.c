#include "shared/sim/team.h"

#include "shared/sim/despawn.h"
#include "shared/sim/flag.h"
#include "shared/sim/lobby.h"
#include "shared/sim/mode.h"

typedef struct {
    int32_t all[TEAM_COUNT], humans[TEAM_COUNT];
    int32_t pinned[TEAM_COUNT], free_bots[TEAM_COUNT];
} TeamSizes;

static TeamSizes count_players(const State *state, StageId stage, PlayerId except) {
    TeamSizes sizes = {0};
    FOR_EACH_ID (id, state->player_ids) {
        const Player *player = &state->players[id];
        if (player->stage == stage && id != except) {
            sizes.all[player->team]++;
            sizes.humans[player->team] += !player->bot;
            sizes.pinned[player->team] += player->pinned;
            sizes.free_bots[player->team] += player->bot && !player->pinned;
        }
    }
    return sizes;
}

Team team_choose(const State *state, PlayerId id) {
    const Player *player = &state->players[id];
    const Stage *stage = &state->stages[player->stage];
    if (stage_mode(stage)->tutorial) {
        return player->bot ? TEAM_BLUE : TEAM_RED;
    }
    if (!stage_mode(stage)->teams) {
        return TEAM_NONE;
    }
    const TeamSizes sizes = count_players(state, player->stage, id);
    const int32_t criteria[] = {
        player->bot ? 0 : sizes.humans[TEAM_RED] - sizes.humans[TEAM_BLUE],
        sizes.all[TEAM_RED] - sizes.all[TEAM_BLUE],
        stage->team_scores[TEAM_RED] - stage->team_scores[TEAM_BLUE],
    };
    for (int32_t i = 0; i < COUNT_OF(criteria); i++) {
        if (criteria[i] != 0) {
            return criteria[i] < 0 ? TEAM_RED : TEAM_BLUE;
        }
    }
    return state_tie_break(state, TIE_BREAK_TEAM, id) % 2 == 0 ? TEAM_RED : TEAM_BLUE;
}

// Bots change teams to make room, so only humans can fill one. In the lobby none is full, or even
// teams could not swap two players.
bool team_has_room(const CommitContext *commit, PlayerId id, Team team) {
    const TeamSizes sizes = count_players(commit->state, commit->state->players[id].stage, id);
    const int32_t playing = sizes.all[TEAM_RED] + sizes.all[TEAM_BLUE] + 1;
    return commit->rules->team_balance == 0 || lobby_has_player(commit->state, id) ||
           sizes.humans[team] < (playing + 1) / 2;
}

void team_assign(const CommitContext *commit, PlayerId id, Team team) {
    Player *player = &commit->state->players[id];
    const Stage *stage = commit_stage_of(commit, id);
    tee_despawn(commit, id);
    player->team = team;
    player->pinned = false;
    player->idle = 0;
    player->eliminated = stage_mode(stage)->one_life &&
                         (phase_is_in_play(stage->phase) || stage->phase == PHASE_ROUND_OVER);
}

// A bot changes sides at once; a person only if no bot can, and only while dead. If the host has
// added to the larger team, or in the lobby, no person does.
void teams_balance(const CommitContext *commit, StageId stage) {
    const State *state = commit->state;
    if (commit->rules->team_balance == 0 || !stage_mode(&state->stages[stage])->teams) {
        return;
    }
    const TeamSizes sizes = count_players(state, stage, NOBODY);
    const int32_t excess = sizes.all[TEAM_RED] - sizes.all[TEAM_BLUE];
    if (int_abs(excess) < 2) {
        return;
    }
    const Team larger = excess > 0 ? TEAM_RED : TEAM_BLUE;
    const bool has_bots = sizes.free_bots[larger] > 0;
    if (!has_bots && sizes.pinned[larger] > 0) {
        return;
    }
    PlayerId chosen = NOBODY;
    FOR_EACH_ID (id, state->player_ids) {
        const Player *player = &state->players[id];
        const bool may_move =
            has_bots ? player->bot && flag_carried_by(state, commit->map, id) == NO_FLAG
                     : state->tees[id].state != TEE_ALIVE && !lobby_has_player(state, id);
        if (player->stage == stage && player->team == larger && !player->pinned && may_move &&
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
