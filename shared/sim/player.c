// A player's upkeep: noticing idleness, and the field of view.
#include "sim/referee.h"

#include "sim/sight.h"

static bool same_controls(const Input *a, const Input *b) {
    return input_same_keys(a, b) && a->aim == b->aim && a->weapon_presses == b->weapon_presses;
}

void player_step(const State *old, PlayerId id, const Input *input, Player *next) {
    *next = old->players[id];
    const bool excused = next->bot || next->team == TEAM_SPECTATORS || next->eliminated;
    next->idle = excused || !same_controls(input, &old->tees[id].input) ? 0 : count_up(next->idle);
}

void player_settle(const Referee *referee, PlayerId id) {
    const Rules *rules = referee->rules;
    Player *player = &referee->state->players[id];
    player->away = rules->away_time > 0 && player->idle >= rules->away_time;
    if (rules->bench_time > 0 && player->idle >= rules->bench_time) {
        team_assign(referee, id, TEAM_SPECTATORS);
        referee_announce(referee, player->stage, (Event){.kind = EVENT_BENCHED, .tee = id});
    }
    referee->state->tees[id].fov = sight_fov(referee->state, rules, id);
}
