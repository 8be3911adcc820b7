// Who the lobby waits for. Only the main stage has a lobby: see PHASE_LOBBY.
#pragma once

#include "shared/sim/state.h"
#include "shared/sim/tuning.h"

// Someone who has given no input for this long is not waited for.
enum { LOBBY_IDLE_STEPS = 180 * STEPS_PER_SECOND };

typedef struct {
    int32_t people, ready; // who play, without bots and spectators
    int32_t waited_for;    // neither ready nor idle. Only the server knows who is idle
    int32_t missing;       // players that the mode still needs
} LobbyCount;

LobbyCount lobby_count(const State *state);

// Whether the lobby is open, and its match should start.
bool lobby_is_ready(const State *state);

static inline bool lobby_is_open(const State *state) {
    return state->stages[MAIN_STAGE].open && state->stages[MAIN_STAGE].phase == PHASE_LOBBY;
}

static inline bool lobby_has_player(const State *state, PlayerId id) {
    return state->stages[state->players[id].stage].phase == PHASE_LOBBY;
}
