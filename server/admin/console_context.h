// One line of the console, on its way through a command.
#pragma once

#include "server/core.h"

typedef struct {
    Server *server;
    PeerId peer;    // of whoever gave it, who may be gone before the answer
    bool from_host; // and not from a client: answers go to the log
    Role role;
    ChatChannel channel; // for answers to a client
    bool is_retry;       // it has run before, and had to wait for a map
    const char *rest;    // what has not been read yet
    Error error;         // why the command returned false
} ConsoleContext;

typedef bool ConsoleAction(ConsoleContext *context);

void console_answer(const ConsoleContext *context, const char *format, ...) PRINTF_LIKE(2, 3);

// console.c. Runs the command in `rest`. False if it has to wait for the server's `map_loader`.
bool console_execute(ConsoleContext *context);
// Whether the line's command waits for the disk before it answers.
bool console_saves(const char *line);

// An answer that is given only once a change is on disk.
typedef struct {
    WriteId write;
    char answer[2 * CHAT_SIZE];
    PublicKey expelled;       // whose connections end then
    char reason[REASON_SIZE]; // what they are told; empty to expel nobody
} Confirmation;

// console_queue.c
void console_confirm(const ConsoleContext *context, const Confirmation *confirmation);

// moderation.c
ConsoleAction console_status, console_say, console_kick, console_bench, console_ban, console_unban,
    console_mute, console_unmute, console_sanctions, console_role, console_effect;
