// The table of game commands: what a player can ask for, by a message or with a slash in the chat.
#pragma once

#include "server/admin/console_queue.h"
#include "server/game/endings.h"
#include "server/game/lifetime_stats.h"
#include "server/mods/mod_host.h"
#include "server/race/race_service.h"

// The parts of the server that chat and its commands use.
typedef struct {
    const ClientTable *clients;
    Roster *roster;
    Game *game;
    const Permissions *permissions;
    MatchRecords *records;
    const RaceService *race;
    Votes *votes;
    Endings *endings;
    ConsoleQueue *console;
    ModHost *mod_host;
    const ServerConfig *config;
} ChatContext;

void chat_commands_run(const ChatContext *chat, PlayerId id, const GameCommand *command);

// `line` is what followed the slash. Console commands and a mod's are passed on.
void chat_commands_run_line(const ChatContext *chat, PlayerId id, const char *line);
