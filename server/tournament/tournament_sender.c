#include "server/tournament/tournament_sender.h"

#include <string.h>

// Padding that differs only has a part sent once more.
static bool bytes_differ(const void *a, const void *b, size_t size) {
    return memcmp(a, b, size) != 0;
}

static void send_part(const Tournament *tournament, TournamentPart part, int32_t index,
                      bool has_changed) {
    for (int32_t i = 0; i < tournament->context.clients->list.count; i++) {
        const Client *client = tournament->context.clients->list.items[i];
        if (client_has_joined(client) && (has_changed || !client->knows_tournament)) {
            client_table_send(tournament->context.clients, client,
                              &(Message){MESSAGE_TOURNAMENT, .tournament = tournament_view_part(
                                                                 &tournament->view, part, index)});
        }
    }
}

static void send_contents(const Tournament *tournament) {
    const TournamentView *view = &tournament->view;
    const TournamentView *sent = tournament->sent;
    const Bracket *bracket = &view->bracket;
    const bool is_new = sent->status == TOURNAMENT_NONE;
    send_part(tournament, TOURNAMENT_PART_LAYOUT, 0, is_new);
    for (int32_t i = 0; i < bracket->entrant_count; i++) {
        send_part(tournament, TOURNAMENT_PART_ENTRANT, i,
                  is_new || bracket->withdrawn[i] != sent->bracket.withdrawn[i] ||
                      bytes_differ(&view->entrants[i], &sent->entrants[i], sizeof(Entrant)));
    }
    for (int32_t first = 0; first < bracket->match_count; first += MATCHES_PER_MESSAGE) {
        send_part(tournament, TOURNAMENT_PART_MATCHES, first / MATCHES_PER_MESSAGE,
                  is_new || bytes_differ(&bracket->matches[first], &sent->bracket.matches[first],
                                         MATCHES_PER_MESSAGE * sizeof(BracketMatch)));
    }
    send_part(tournament, TOURNAMENT_PART_LIVE, 0,
              is_new || bytes_differ(&view->live, &sent->live, sizeof view->live));
}

void tournament_send(Tournament *tournament) {
    const TournamentStatus status = tournament->view.status;
    if (status == TOURNAMENT_NONE && tournament->sent->status == TOURNAMENT_NONE) {
        return;
    }
    if (status != TOURNAMENT_NONE) {
        send_contents(tournament);
    }
    send_part(tournament, TOURNAMENT_PART_STATUS, 0, status != tournament->sent->status);
    memcpy(tournament->sent, &tournament->view, sizeof tournament->view);
    for (int32_t i = 0; i < tournament->context.clients->list.count; i++) {
        Client *client = tournament->context.clients->list.items[i];
        client->knows_tournament = client_has_joined(client);
    }
}
