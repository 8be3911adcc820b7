// From clients' packets to the input of each step, and the timing feedback for their clocks.
#pragma once

#include "server/game/roster.h"

// `at` is when the message arrived.
void inputs_receive(const Game *game, const ServerClock *clock, Client *client,
                    const InputsMessage *message, Seconds at);

// Sets `game->inputs` for the next step, for people and bots.
void inputs_gather(Game *game, const Roster *roster);
