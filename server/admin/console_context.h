// What a console command is given, and how it answers.
#pragma once

#include "server/admin/live_config.h"
#include "server/game/roster.h"
#include "server/game/standings.h"
#include "server/tournament/tournament.h"

// Who typed a line. A client may be gone before the answer.
typedef struct {
    bool is_host;        // answers then go to the log
    PeerId peer;         // otherwise
    ChatChannel channel; // for answers to that client
    bool is_action;      // they go as HostAnswer instead
    HostActionKind action;
} ConsoleSender;

// An answer that is given only once a change is on disk.
typedef struct {
    WriteId write;
    char answer[2 * CHAT_SIZE];
    PublicKey kicked_key;          // whose connections end then
    char kick_reason[REASON_SIZE]; // empty to end none
} Confirmation;

typedef struct {
    ClientTable *clients;
    Roster *roster;
    Game *game;
    Permissions *permissions;
    LiveConfig *live_config;
    Tournament *tournament;
    Standings *standings;
    ServerEventSink events;

    ConsoleSender sender;
    Role role;
    bool is_retry;    // the line has run before, and had to wait for a map
    const char *rest; // of the line, not yet read

    // Set by the command.
    Error error;               // why it returned false
    Confirmation confirmation; // none while its answer is empty
} ConsoleContext;

typedef bool ConsoleAction(ConsoleContext *context);

// The rest of the line, without the double quotes if they enclose all of it.
bool console_take_value(ConsoleContext *context, char value[PATH_SIZE]);

void console_answer(const ConsoleContext *context, const char *format, ...) PRINTF_LIKE(2, 3);
void console_send_answer(const ClientTable *clients, ConsoleSender sender, const char *text);
void console_send_refusal(const ClientTable *clients, ConsoleSender sender, const char *text);
