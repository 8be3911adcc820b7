#include "shared/net/protocol/game_command.h"

#include "shared/base/text.h"

const char *game_command_name(GameCommandKind kind) {
    static const char *const NAMES[GAME_COMMAND_COUNT] = {
        [GAME_COMMAND_TEAM] = "team",         [GAME_COMMAND_PLAY] = "play",
        [GAME_COMMAND_SPECTATE] = "spectate", [GAME_COMMAND_PAUSE] = "pause",
        [GAME_COMMAND_SPEC] = "spec",         [GAME_COMMAND_OPEN] = "open",
        [GAME_COMMAND_STAGE] = "stage",       [GAME_COMMAND_KILL] = "kill",
        [GAME_COMMAND_EMOTE] = "emote",       [GAME_COMMAND_STATS] = "stats",
        [GAME_COMMAND_TOP] = "top",           [GAME_COMMAND_GHOST] = "ghost",
        [GAME_COMMAND_PAGE] = "page",         [GAME_COMMAND_VOTE] = "vote",
        [GAME_COMMAND_YES] = "yes",           [GAME_COMMAND_NO] = "no",
        [GAME_COMMAND_HELP] = "help",
    };
    return NAMES[kind];
}

const char *vote_kind_name(VoteKind vote) {
    static const char *const NAMES[VOTE_KIND_COUNT] = {
        [VOTE_KIND_MAP] = "map",   [VOTE_KIND_MODE] = "mode",   [VOTE_KIND_RESTART] = "restart",
        [VOTE_KIND_KICK] = "kick", [VOTE_KIND_BENCH] = "bench", [VOTE_KIND_MOD] = "mod",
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

GameCommandText game_command_text(const GameCommand *command) {
    GameCommandText line = {""};
    text_append(line.text, CHAT_SIZE, "/%s", game_command_name(command->kind));
    if (command->kind == GAME_COMMAND_TEAM) {
        text_append(line.text, CHAT_SIZE, " %s", team_name(command->team));
    } else if (command->kind == GAME_COMMAND_EMOTE) {
        text_append(line.text, CHAT_SIZE, " %d", command->emote + 1);
    } else if (command->kind == GAME_COMMAND_VOTE) {
        text_append(line.text, CHAT_SIZE, " %s %s", vote_kind_name(command->vote),
                    command->argument);
    } else if (command->argument[0] != '\0') {
        text_append(line.text, CHAT_SIZE, " %s", command->argument);
    }
    return line;
}
