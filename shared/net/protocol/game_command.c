#include "shared/net/protocol/game_command.h"

#include "shared/base/text.h"
#include "shared/net/transport/bit_stream_members.h"
#include "shared/sim/command.h"

const char *game_command_name(GameCommandKind kind) {
    static const char *const NAMES[GAME_COMMAND_COUNT] = {
        [GAME_COMMAND_TEAM] = "team",         [GAME_COMMAND_PLAY] = "play",
        [GAME_COMMAND_SPECTATE] = "spectate", [GAME_COMMAND_PAUSE] = "pause",
        [GAME_COMMAND_SPEC] = "spec",         [GAME_COMMAND_OPEN] = "open",
        [GAME_COMMAND_STAGE] = "stage",       [GAME_COMMAND_JOIN] = "join",
        [GAME_COMMAND_WATCH] = "watch",       [GAME_COMMAND_LOCK] = "lock",
        [GAME_COMMAND_UNLOCK] = "unlock",     [GAME_COMMAND_KILL] = "kill",
        [GAME_COMMAND_EMOTE] = "emote",       [GAME_COMMAND_STATS] = "stats",
        [GAME_COMMAND_TOP] = "top",           [GAME_COMMAND_GHOST] = "ghost",
        [GAME_COMMAND_PAGE] = "page",         [GAME_COMMAND_VOTE] = "vote",
        [GAME_COMMAND_YES] = "yes",           [GAME_COMMAND_NO] = "no",
        [GAME_COMMAND_NEXT] = "next",         [GAME_COMMAND_HELP] = "help",
        [GAME_COMMAND_READY] = "ready",       [GAME_COMMAND_UNREADY] = "unready",
        [GAME_COMMAND_PRACTICE] = "practice", [GAME_COMMAND_UNPRACTICE] = "unpractice",
        [GAME_COMMAND_SAVE_SPOT] = "save",    [GAME_COMMAND_RETURN_TO_SPOT] = "load",
        [GAME_COMMAND_RESCUE] = "rescue",     [GAME_COMMAND_ZOOM] = "zoom",
        [GAME_COMMAND_SKIP] = "skip",
    };
    return NAMES[kind];
}

const char *vote_kind_name(VoteKind vote) {
    static const char *const NAMES[VOTE_KIND_COUNT] = {
        [VOTE_KIND_MAP] = "map",         [VOTE_KIND_MODE] = "mode",
        [VOTE_KIND_RESTART] = "restart", [VOTE_KIND_KICK] = "kick",
        [VOTE_KIND_BENCH] = "bench",     [VOTE_KIND_MOD] = "mod",
        [VOTE_KIND_MUTATOR] = "mutator", [VOTE_KIND_OPTION] = "option",
        [VOTE_KIND_PAUSE] = "pause",     [VOTE_KIND_RESUME] = "resume",
    };
    return NAMES[vote];
}

GameCommand game_command_with(GameCommandKind kind, const char *argument) {
    GameCommand command = {.kind = kind};
    text_copy(command.argument, sizeof command.argument, argument);
    return command;
}

GameCommand game_command_vote(VoteKind vote, const char *argument) {
    GameCommand command = game_command_with(GAME_COMMAND_VOTE, argument);
    command.vote = vote;
    return command;
}

void game_command_code(BitStream *stream, GameCommand *command) {
    CODE_ENUM(GameCommandKind, command->kind, GAME_COMMAND_COUNT - 1);
    CODE_ENUM(Team, command->team, TEAM_COUNT - 1);
    CODE(int, command->emote, 0, EMOTE_COUNT - 1);
    CODE_ENUM(VoteKind, command->vote, VOTE_KIND_COUNT - 1);
    CODE(signed, command->number, 3);
    CODE_TEXT(command->argument);
}
