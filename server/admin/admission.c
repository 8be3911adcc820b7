// Who is let in: bans, the password, the queue, and players who come back.
#include "server/core.h"

#include <stdio.h>

enum { LONGEST_QUEUE = 64, MOST_DEPARTURES = 2 * MAX_PLAYERS };

static const Seconds RESUME_TIME = 180;

void admission_remember(Server *server, const Client *client) {
    const PlayerId id = client->seats[0].player;
    if (id == NOBODY) {
        return;
    }
    int32_t kept = 0;
    for (int32_t i = server->departures.count >= MOST_DEPARTURES; i < server->departures.count;
         i++) {
        if (server->departures.items[i].until > server->now) {
            server->departures.items[kept++] = server->departures.items[i];
        }
    }
    server->departures.count = kept;
    const Player *player = &server_state(server)->players[id];
    const ResumeState resume_state = {player->stage == MAIN_STAGE, server_match_number(server),
                                      player->team, player->score};
    *LIST_ADD(server->departures) =
        (RecentLeaver){client->key, client->token, server->now + RESUME_TIME,
                       player->present ? resume_state : server->members[id].resume_state,
                       server->player_stats[id]};
}

void admission_forget_scores(Server *server) {
    for (int32_t i = 0; i < server->departures.count; i++) {
        server->departures.items[i].resume_state.score = 0;
    }
    for (PlayerId id = 0; id < MAX_PLAYERS; id++) {
        server->members[id].resume_state.score = 0;
    }
}

static bool proves(const Client *client, PublicKey key, const ResumeToken *token) {
    return keys_equal(client->key, key) &&
           secrets_equal(&client->join.resume, token, sizeof *token);
}

static void restore(Server *server, const Client *client) {
    const PlayerId id = client->seats[0].player;
    for (RecentLeaver *departure = server->departures.items;
         departure < server->departures.items + server->departures.count; departure++) {
        if (departure->until > server->now && proves(client, departure->key, &departure->token)) {
            server->members[id].resume_state = departure->resume_state;
            server->player_stats[id] = server->members[id].banked = departure->stats;
            departure->until = 0;
        }
    }
}

static bool let_in(Server *server, Client *client) {
    if (!client_take_seat(server, client, 0, &client->join.profile)) {
        return false;
    }
    restore(server, client);
    client_welcome(server, client);
    roster_introduce(server, client);
    return true;
}

// The old connection may be dead without the server knowing yet. Returns whether there was one.
static bool replace_earlier(Server *server, const Client *client) {
    for (int32_t i = 0; i < server->clients.count; i++) {
        Client *earlier = server->clients.items[i];
        if (client_has_joined(earlier) && proves(client, earlier->key, &earlier->token)) {
            client_drop(server, earlier, DISCONNECT_REFUSED,
                        "you joined again from another connection");
            return true;
        }
    }
    return false;
}

static int32_t queue_length(const Server *server) {
    int32_t length = 0;
    for (int32_t i = 0; i < server->clients.count; i++) {
        length += server->clients.items[i]->state == CLIENT_QUEUED;
    }
    return length;
}

// Drops the client unless the verdict is PASSWORD_ACCEPTED or PASSWORD_PENDING.
static PasswordVerdict turn_away_without_password(Server *server, Client *client) {
    static const GoodbyeMessage REFUSALS[] = {
        [PASSWORD_MISSING] = {DISCONNECT_PASSWORD, "this server needs a password"},
        [PASSWORD_WRONG] = {DISCONNECT_PASSWORD, "wrong password"},
        [PASSWORD_RATE_LIMITED] = {DISCONNECT_REFUSED,
                                   "too many wrong passwords have been tried; wait a minute"},
        [PASSWORD_FAILED] = {DISCONNECT_REFUSED,
                             "the server has too little memory to check a password"},
    };
    const ConnectedMessage connected = {client->address, client->key, client->binding};
    const PasswordVerdict verdict = password_check(server->password_check, server->config.password,
                                                   &connected, &client->join, server->now);
    if (verdict != PASSWORD_ACCEPTED && verdict != PASSWORD_PENDING) {
        client_drop(server, client, REFUSALS[verdict].cause, REFUSALS[verdict].reason);
    }
    return verdict;
}

static bool turn_away_if_banned(Server *server, Client *client) {
    const Sanction *ban = permissions_find_sanction(server, client, SANCTION_BAN);
    if (ban != NULL) {
        char reason[REASON_SIZE];
        snprintf(reason, sizeof reason, "you are banned for %lld more minutes: %s",
                 (long long)((ban->until - server_date(server) + 59) / 60), ban->reason);
        client_drop(server, client, DISCONNECT_REFUSED, reason);
    }
    return ban != NULL;
}

static void admit(Server *server, Client *client) {
    if (turn_away_if_banned(server, client) ||
        turn_away_without_password(server, client) != PASSWORD_ACCEPTED) {
        return;
    }
    if ((replace_earlier(server, client) || queue_length(server) == 0) && let_in(server, client)) {
        return;
    }
    if (queue_length(server) < LONGEST_QUEUE) {
        client->state = CLIENT_QUEUED;
    } else {
        client_drop(server, client, DISCONNECT_REFUSED, "the server is full, and so is its queue");
    }
}

void admission_request(Server *server, Client *client, const JoinMessage *join) {
    client->join = *join;
    client->state = CLIENT_VERIFYING;
    admit(server, client);
}

// In order of connecting. Admitting one can remove others, so they are found again by their peers.
static void admit_verifying(Server *server) {
    LIST(PeerId) peers = {0};
    for (int32_t i = 0; i < server->clients.count; i++) {
        if (server->clients.items[i]->state == CLIENT_VERIFYING) {
            *LIST_ADD(peers) = server->clients.items[i]->peer;
        }
    }
    for (int32_t i = 0; i < peers.count; i++) {
        admit(server, clients_find(server, peers.items[i]));
    }
    free(peers.items);
}

void admission_move_queue(Server *server) {
    admit_verifying(server);
    // A ban or the password may have changed while they waited.
    bool pending = false;
    for (int32_t i = server->clients.count - 1; i >= 0; i--) {
        Client *client = server->clients.items[i];
        if (client->state == CLIENT_QUEUED && !turn_away_if_banned(server, client)) {
            pending |= turn_away_without_password(server, client) == PASSWORD_PENDING;
        }
    }
    int32_t waiting = 0;
    for (int32_t i = 0; i < server->clients.count && !pending; i++) {
        Client *client = server->clients.items[i];
        if (client->state != CLIENT_QUEUED || (waiting == 0 && let_in(server, client))) {
            continue;
        }
        if (client->place != ++waiting) {
            client->place = waiting;
            client_send(server, client, &(Message){MESSAGE_QUEUE, .queue = {waiting}});
        }
    }
}
