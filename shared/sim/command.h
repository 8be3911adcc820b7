// What players do between steps, other than through Input.
#pragma once

#include "shared/sim/world.h"

enum { EMOTE_COUNT = 12 };

typedef enum {
    COMMAND_JOIN, // value: 1 for a bot
    COMMAND_LEAVE,
    COMMAND_TEAM,        // value: a Team; TEAM_NONE for whichever side needs a player
    COMMAND_OPEN_STAGE,  // value: a Mode's id
    COMMAND_ENTER_STAGE, // value: an open stage
    COMMAND_STANCE,      // value: a Stance
    COMMAND_KILL,
    COMMAND_EMOTE,      // value: below EMOTE_COUNT
    COMMAND_GRANT_AURA, // value: an Aura to put on; AURA_NONE takes all off
    COMMAND_SET_SCORE,  // value: the score of a player who has come back
    COMMAND_RESET_IDLE, // the player is not idle, though their controls may be
} CommandKind;

typedef struct {
    CommandKind kind;
    PlayerId player; // a free slot for COMMAND_JOIN, and a present player otherwise
    int32_t value;
} Command;

// Returns NULL if it was done, or else why not, in words for the player.
const char *world_apply(World *world, Command command, Events *events);

// Starts the match on an open stage again, with its countdown.
void world_restart(World *world, StageId stage, Events *events);
