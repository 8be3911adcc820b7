// Tells clients what their vote page can offer on this server.
#pragma once

#include "server/admin/live_config.h"
#include "server/net/client_table.h"

// Sends the list to those who lack its present form.
void vote_choices_send(const ClientTable *clients, const LiveConfig *live);
