#include "server/game/standings.h"

#include "shared/base/text.h"

static const int32_t POINTS_BY_PLACE[MATCH_PODIUM_PLACES] = {5, 3, 2};
static const int32_t POINTS_FOR_FINISHING = 1;
static const Seconds CHECK_PERIOD = 0.5;

static bool is_entry_of(const StandingsEntry *entry, const Roster *roster, PlayerId id) {
    const PlayerSlot *slot = &roster->slots[id];
    return slot->taken && slot->client != NULL && roster->seat_of[id] == entry->seat &&
           keys_equal(slot->client->key, entry->key);
}

static int32_t find_or_add(Standings *standings, const Roster *roster, PlayerId id) {
    for (int32_t i = 0; i < standings->count; i++) {
        if (is_entry_of(&standings->entries[i], roster, id)) {
            return i;
        }
    }
    standings->count = MIN(standings->count + 1, COUNT_OF(standings->entries));
    standings->entries[standings->count - 1] =
        (StandingsEntry){.key = roster->slots[id].client->key, .seat = roster->seat_of[id]};
    return standings->count - 1;
}

static bool is_ahead(const StandingsRow *a, const StandingsRow *b) {
    return a->points != b->points ? a->points > b->points : a->wins > b->wins;
}

void standings_add_match(Standings *standings, const Placings *placings, const Roster *roster,
                         const State *state) {
    for (int32_t i = 0; i < placings->count; i++) {
        const PodiumEntry *placing = &placings->entries[i];
        if (roster_is_bot(roster, placing->player)) {
            continue;
        }
        int32_t at = find_or_add(standings, roster, placing->player);
        StandingsEntry entry = standings->entries[at];
        StandingsRow *row = &entry.row;
        text_copy(row->name, sizeof row->name, roster_name(roster, placing->player));
        row->player = placing->player;
        row->last_points = placing->place <= MATCH_PODIUM_PLACES
                               ? POINTS_BY_PLACE[placing->place - 1]
                               : POINTS_FOR_FINISHING;
        row->matches++;
        row->wins += placings_is_winner(state, placing->player);
        row->points += row->last_points;
        for (; at > 0 && is_ahead(row, &standings->entries[at - 1].row); at--) {
            standings->entries[at] = standings->entries[at - 1];
        }
        standings->entries[at] = entry;
        standings->revision++;
    }
}

void standings_clear(Standings *standings) {
    standings->revision += standings->count > 0;
    standings->count = 0;
}

static void follow_roster(Standings *standings, const Roster *roster) {
    for (int32_t i = 0; i < MIN(standings->count, MAX_SENT_STANDINGS); i++) {
        StandingsEntry *entry = &standings->entries[i];
        PlayerId id = MAX_PLAYERS - 1;
        while (id != NOBODY && !is_entry_of(entry, roster, id)) {
            id--;
        }
        const bool renamed = id != NOBODY && !text_equal(entry->row.name, roster_name(roster, id));
        if (renamed) {
            text_copy(entry->row.name, sizeof entry->row.name, roster_name(roster, id));
        }
        standings->revision += renamed || id != entry->row.player;
        entry->row.player = id;
    }
}

static void send_all(const Standings *standings, const ClientTable *clients, const Client *client) {
    const int32_t total = MIN(standings->count, MAX_SENT_STANDINGS);
    for (int32_t first = 0; first == 0 || first < total; first += STANDINGS_PER_MESSAGE) {
        Message message = {
            MESSAGE_STANDINGS,
            .standings = {first, .count = MIN(total - first, STANDINGS_PER_MESSAGE)}};
        for (int32_t i = 0; i < message.standings.count; i++) {
            message.standings.rows[i] = standings->entries[first + i].row;
        }
        client_table_send(clients, client, &message);
    }
}

void standings_update(Standings *standings, const ClientTable *clients, const Roster *roster,
                      Seconds now) {
    if (now - standings->occupied_at >= STANDINGS_EXPIRY_SECONDS) {
        standings_clear(standings);
    }
    if (now - standings->checked_at >= CHECK_PERIOD) {
        standings->checked_at = now;
        follow_roster(standings, roster);
    }
    for (int32_t i = 0; i < clients->list.count; i++) {
        Client *client = clients->list.items[i];
        standings->occupied_at = client_has_joined(client) ? now : standings->occupied_at;
        if (client->state == CLIENT_PLAYING && client->ending.standings != standings->revision) {
            client->ending.standings = standings->revision;
            send_all(standings, clients, client);
        }
    }
}
