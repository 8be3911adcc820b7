// A player's commands for practice and zoom: who may use them, and the dummy that comes along.
#pragma once

#include "server/race/race_service.h"
#include "shared/net/protocol/game_command.h"

// For the kinds from GAME_COMMAND_PRACTICE to GAME_COMMAND_ZOOM. A refusal goes back to the player.
void practice_commands_run(const RaceService *race, PlayerId id, const GameCommand *command);

// Brings a connection's dummy to where its player practises, if it is on the main stage.
void practice_commands_bring_dummy(const RaceService *race, const Client *client);
