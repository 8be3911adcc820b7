// One line of the console, on its way through a command.
#pragma once

#include "server/core.h"

typedef struct {
    Server *server;
    PeerId peer;    // of whoever gave it, who may be gone before the answer
    bool from_host; // and not from a client: answers go to the log
    Role role;
    ChatChannel channel; // for answers to a client
    const char *rest;    // what has not been read yet
    Error error;         // why the command returned false
} Order;

typedef bool ConsoleAction(Order *order);

void order_answer(const Order *order, const char *format, ...) PRINTF_LIKE(2, 3);

// moderation.c
ConsoleAction console_status, console_say, console_kick, console_bench, console_ban, console_unban,
    console_mute, console_unmute, console_sanctions, console_role, console_effect;
