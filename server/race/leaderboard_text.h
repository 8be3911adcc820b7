// A leaderboard as players read it, in the chat or on a page. The records of an old version of the
// map come after the current ones, with places of their own.
#pragma once

#include "server/net/client_table.h"
#include "server/store/store.h"

// Takes "old" or "oldN" off the front of the text, and returns 1 or N. Otherwise returns 0.
int32_t old_version_take(const char **text);

// Both take the answer to a QUERY_LAPS. `has_course` is about the map being played.
void leaderboard_send_top(const ClientTable *clients, const Client *client,
                          const StoreQuery *answer, bool has_course);
void leaderboard_send_page(const ClientTable *clients, const Client *client,
                           const StoreQuery *answer, bool has_course);
