// The words for the lobby and for a pause, which the HUD and the pages share.
#pragma once

#include "client/view/world/seat_context.h"

typedef struct {
    char text[CHAT_SIZE];
} StatusText;

// Such as "Deathmatch on quarry".
StatusText match_name_text(const SeatContext *seat_context);

// People by team, then bots by team, then spectators.
IdList lobby_players(const State *state);

// Such as "Ready", and its colour.
const char *lobby_player_status(const Player *player);
Colour lobby_player_colour(const Player *player);

// Such as "2 of 3 ready".
StatusText lobby_ready_text(const SeatContext *seat_context);

// What the lobby waits for.
StatusText lobby_status_text(const SeatContext *seat_context);

// Such as "Paused by Ann".
StatusText pause_text(const Model *model);

static inline bool vote_awaits_answer(const Model *model) {
    return model->vote.open && !model->vote.answered;
}
