// Players' statistics in the current match: the scoreboard, and /stats.
#pragma once

#include "server/game/lifetime_stats.h"

// Resets the statistics of those whose match starts, or who have changed stage. Call it after each
// step, before that step is added to them.
void match_stats_update(Roster *roster, const MatchRecords *records, const State *state);

StatsRow match_stats_row(const Roster *roster, PlayerId id);
void match_stats_send_scoreboard(const ClientTable *clients, const Client *client,
                                 const Roster *roster, const State *state);
void match_stats_send_details(const ClientTable *clients, const Client *client,
                              const Roster *roster, PlayerId about);
