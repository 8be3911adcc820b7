// The server's own lines in players' chat and console.
#pragma once

#include "server/net/client_table.h"
#include "shared/sim/command.h"

void notify_client(const ClientTable *clients, const Client *client, const char *format, ...)
    PRINTF_LIKE(3, 4);
void notify_all(const ClientTable *clients, const char *format, ...) PRINTF_LIKE(2, 3);
void notify_on_channel(const ClientTable *clients, const Client *client, ChatChannel channel,
                       const char *text);

// Says why the rules refused a command.
void notify_refusal(const ClientTable *clients, const Client *client, CommandResult refusal);
