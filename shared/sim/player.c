#include "shared/sim/player.h"

#include "shared/sim/lobby.h"
#include "shared/sim/mode.h"
#include "shared/sim/team.h"
#include "shared/sim/view_range.h"

static bool same_controls(const Input *a, const Input *b) {
    return input_same_keys(a, b) && a->aim == b->aim && a->weapon_presses == b->weapon_presses;
}

void player_step(const State *old, PlayerId id, const Input *input, Player *next) {
    *next = old->players[id];
    const bool exempt =
        next->bot || next->team == TEAM_SPECTATORS || next->eliminated || next->ready;
    next->idle = exempt || !same_controls(input, &old->tees[id].input) ? 0 : count_up(next->idle);
}

void player_commit(const CommitContext *commit, PlayerId id) {
    const Rules *rules = commit->rules;
    Player *player = &commit->state->players[id];
    player->away = rules->away_time > 0 && player->idle >= rules->away_time;
    if (rules->bench_time > 0 && player->idle >= rules->bench_time &&
        !lobby_has_player(commit->state, id) &&
        !stage_mode(commit_stage_of(commit, id))->tutorial) {
        team_assign(commit, id, TEAM_SPECTATORS);
        commit_emit(commit, player->stage, (Event){.kind = EVENT_BENCHED, .tee = id});
    }
    commit->state->tees[id].fov = view_range_fov(commit->state, rules, id);
}

void player_grant_aura(const CommitContext *commit, PlayerId id, Aura aura) {
    Player *player = &commit->state->players[id];
    if (aura == AURA_NONE) {
        player->granted = (Auras){0};
    } else if (aura_group(aura) == AURAS_BRIEF) {
        commit_emit(commit, player->stage,
                    (Event){.kind = EVENT_AURA, .tee = id, .amount = (int32_t)aura});
    } else {
        auras_add(&player->granted, aura);
    }
}
