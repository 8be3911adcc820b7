// Who is let in: bans, the password, the queue, and players who come back.
#include "server/core.h"

#include "base/text.h"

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
    const Comeback comeback = {player->stage == MAIN_STAGE, server_match_number(server),
                               player->team, player->score};
    *LIST_ADD(server->departures) =
        (Departure){client->key, client->token, server->now + RESUME_TIME,
                    player->present ? comeback : server->members[id].comeback, server->tallies[id]};
}

void admission_forget_scores(Server *server) {
    for (int32_t i = 0; i < server->departures.count; i++) {
        server->departures.items[i].comeback.score = 0;
    }
    for (PlayerId id = 0; id < MAX_PLAYERS; id++) {
        server->members[id].comeback.score = 0;
    }
}

static bool proves(const Client *client, PublicKey key, const ResumeToken *token) {
    return keys_equal(client->key, key) &&
           secrets_equal(&client->join.resume, token, sizeof *token);
}

static void restore(Server *server, const Client *client) {
    const PlayerId id = client->seats[0].player;
    for (Departure *departure = server->departures.items;
         departure < server->departures.items + server->departures.count; departure++) {
        if (departure->until > server->now && proves(client, departure->key, &departure->token)) {
            server->members[id].comeback = departure->comeback;
            server->tallies[id] = server->members[id].banked = departure->tally;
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
            client_drop(server, earlier, PARTING_REFUSED,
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

static bool knows_password(const Server *server, const JoinMessage *join) {
    // Both are padded with zeros, so the time taken says nothing.
    char padded[2][TITLE_SIZE] = {{0}};
    text_copy(padded[0], TITLE_SIZE, server->config.password);
    text_copy(padded[1], TITLE_SIZE, join->password);
    return padded[0][0] == '\0' || secrets_equal(padded[0], padded[1], TITLE_SIZE);
}

static bool turn_away_if_banned(Server *server, Client *client) {
    const Sanction *ban = standing_sanction(server, client, SANCTION_BAN);
    if (ban != NULL) {
        char reason[REASON_SIZE];
        snprintf(reason, sizeof reason, "you are banned for %lld more minutes: %s",
                 (long long)((ban->until - server_date(server) + 59) / 60), ban->reason);
        client_drop(server, client, PARTING_REFUSED, reason);
    }
    return ban != NULL;
}

void admission_request(Server *server, Client *client, const JoinMessage *join) {
    client->join = *join;
    if (turn_away_if_banned(server, client)) {
        return;
    }
    if (!knows_password(server, join)) {
        client_drop(server, client, PARTING_PASSWORD,
                    join->password[0] == '\0' ? "this server needs a password" : "wrong password");
    } else if ((replace_earlier(server, client) || queue_length(server) == 0) &&
               let_in(server, client)) {
        return;
    } else if (queue_length(server) < LONGEST_QUEUE) {
        client->state = CLIENT_QUEUED;
    } else {
        client_drop(server, client, PARTING_REFUSED, "the server is full, and so is its queue");
    }
}

void admission_move_queue(Server *server) {
    for (int32_t i = server->clients.count - 1; i >= 0; i--) {
        if (server->clients.items[i]->state == CLIENT_QUEUED) {
            turn_away_if_banned(server, server->clients.items[i]);
        }
    }
    int32_t waiting = 0;
    for (int32_t i = 0; i < server->clients.count; i++) {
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
