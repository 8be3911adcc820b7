// The server pages that show statistics.
#pragma once

#include "server/net/client_table.h"
#include "server/store/store.h"

void page_send_leaderboard(const ClientTable *clients, const Client *client,
                           const StoreQuery *leaders);

// `match` is NULL if none has ended.
void page_send_match(const ClientTable *clients, const Client *client, const MatchResult *match);
