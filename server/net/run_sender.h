// Sends runs to clients, one after another and a few chunks each tick.
#pragma once

#include "server/net/client_table.h"

// Takes the contents over, unless too much is queued already.
void run_sender_post(Client *client, RunTransferKind kind, Bytes *contents);

// Call once a tick.
void run_sender_send(const ClientTable *clients);
