#include "shared/sim/lobby.h"

#include "shared/sim/mode.h"

LobbyCount lobby_count(const State *state) {
    LobbyCount count = {.missing = stage_min_players(state, MAIN_STAGE)};
    FOR_EACH_ID (id, state->player_ids) {
        const Player *player = &state->players[id];
        if (player->stage != MAIN_STAGE || player->team == TEAM_SPECTATORS) {
            continue;
        }
        count.missing = MAX(count.missing - 1, 0);
        if (!player->bot) {
            count.people++;
            count.ready += player->ready;
            count.waited_for += !player->ready && player->idle < LOBBY_IDLE_STEPS;
        }
    }
    return count;
}

bool lobby_is_ready(const State *state) {
    if (!lobby_is_open(state)) {
        return false;
    }
    const LobbyCount count = lobby_count(state);
    return count.ready > 0 && count.waited_for == 0 && count.missing == 0;
}
