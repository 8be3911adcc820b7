// Saves match results and players' lifetime statistics, and answers questions about them.
#pragma once

#include "server/game/query_purpose.h"
#include "server/game/roster.h"

typedef struct {
    MatchResult *last_results[MAX_STAGES]; // NULL until a match has ended there
    bool is_saved[MAX_STAGES];             // the results that it shows now

    Store *store;
    const ServerClock *clock;
} MatchRecords;

void match_records_release(MatchRecords *records);
void match_records_clear_stage(MatchRecords *records, StageId stage);

// For a player who leaves a match before its end.
void lifetime_stats_save_player(const MatchRecords *records, Roster *roster, const State *state,
                                PlayerId id);

// Saves each match whose results have come up since the last call.
void lifetime_stats_save_ended_matches(MatchRecords *records, Roster *roster, const Game *game);

// About one key, or with a zero key about the leaders. Pass the store's answer to the second.
void lifetime_stats_query(const MatchRecords *records, const ClientTable *clients,
                          const Client *client, QueryPurpose purpose, PublicKey key);
void lifetime_stats_send_answer(const ClientTable *clients, const Client *client,
                                const StoreQuery *answer);
