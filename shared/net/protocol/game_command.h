// What a player can ask the server to do. A client sends it as MESSAGE_COMMAND, and the server
// parses a chat line that starts with a slash into the same struct.
#pragma once

#include "shared/base/limits.h"
#include "shared/net/transport/bit_stream.h"
#include "shared/sim/state.h"

// In the order that /help lists them.
typedef enum {
    GAME_COMMAND_TEAM,
    GAME_COMMAND_PLAY,
    GAME_COMMAND_SPECTATE,
    GAME_COMMAND_READY,
    GAME_COMMAND_UNREADY,
    GAME_COMMAND_PAUSE,
    GAME_COMMAND_SPEC,
    GAME_COMMAND_OPEN,
    GAME_COMMAND_STAGE,
    GAME_COMMAND_JOIN,
    GAME_COMMAND_WATCH,
    GAME_COMMAND_LOCK,
    GAME_COMMAND_UNLOCK,
    GAME_COMMAND_KILL,
    GAME_COMMAND_PRACTICE, // starts it, or ends it if it is on
    GAME_COMMAND_UNPRACTICE,
    GAME_COMMAND_SAVE_SPOT,
    GAME_COMMAND_RETURN_TO_SPOT,
    GAME_COMMAND_RESCUE,
    GAME_COMMAND_ZOOM, // `number` is above 0 for a level in, below for one out, and 0 to reset it
    GAME_COMMAND_EMOTE,
    GAME_COMMAND_STATS,
    GAME_COMMAND_TOP,
    GAME_COMMAND_GHOST,
    GAME_COMMAND_PAGE,
    GAME_COMMAND_VOTE,
    GAME_COMMAND_YES,
    GAME_COMMAND_NO,
    GAME_COMMAND_NEXT, // `number` is a choice: see NextMatchMessage
    GAME_COMMAND_SKIP,
    GAME_COMMAND_HELP,
    GAME_COMMAND_COUNT,
} GameCommandKind;

typedef enum {
    VOTE_KIND_MAP,
    VOTE_KIND_MODE,
    VOTE_KIND_MOD,
    VOTE_KIND_MUTATOR, // switches it to what it is not
    VOTE_KIND_RESTART,
    VOTE_KIND_PAUSE,
    VOTE_KIND_RESUME,
    VOTE_KIND_KICK,
    VOTE_KIND_BENCH,
    VOTE_KIND_OPTION, // one that the host has defined, by its name
    VOTE_KIND_COUNT,
} VoteKind;

typedef struct {
    GameCommandKind kind;
    Team team;                // for GAME_COMMAND_TEAM
    int32_t emote;            // for GAME_COMMAND_EMOTE, from 0
    VoteKind vote;            // for GAME_COMMAND_VOTE
    int32_t number;           // a stage, a Mode's id or a choice; the server checks its range
    char argument[CHAT_SIZE]; // the name of a page, map or mode, or a player's key; may be empty
} GameCommand;

enum { LIST_STAGES = -1 }; // as the `number` of GAME_COMMAND_STAGE

typedef struct {
    int32_t seat;
    GameCommand command;
} CommandMessage;

// Both copy `argument`.
GameCommand game_command_with(GameCommandKind kind, const char *argument);
GameCommand game_command_vote(VoteKind vote, const char *argument);

void game_command_code(BitStream *stream, GameCommand *command);

// The words as typed, without the slash.
const char *game_command_name(GameCommandKind kind);
const char *vote_kind_name(VoteKind vote);
