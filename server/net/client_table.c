// A connection's life: connected, perhaps queued, loading, playing, gone.
#include "server/core.h"

#include "shared/base/log.h"
#include "shared/base/text.h"

static const Seconds JOIN_TIME = 10;
static const Seconds LOAD_TIME = 60; // without progress

Client *clients_find(const Server *server, PeerId peer) {
    for (int32_t i = 0; i < server->clients.count; i++) {
        if (server->clients.items[i]->peer == peer) {
            return server->clients.items[i];
        }
    }
    return NULL;
}

static void add_client(Server *server, const ReceivedMessage *received) {
    Client *client = NEW(Client);
    client->peer = received->peer;
    client->address = received->message.connected.address;
    client->key = received->message.connected.key;
    client->binding = received->message.connected.binding;
    secure_random_bytes(client->token.bytes, sizeof client->token.bytes);
    client->connected_on = server_date(server);
    client->since = server->now;
    for (int32_t seat = 0; seat < MAX_SEATS; seat++) {
        client->seats[seat].player = NOBODY;
    }
    *LIST_ADD(server->clients) = client;
}

// A name is free text, so someone who is muted comes and goes in silence.
static void announce(Server *server, const Client *client, const char *name, const char *deed) {
    if (permissions_find_sanction(server, client, SANCTION_MUTE) == NULL) {
        server_announce(server, "%s %s", name, deed);
    }
}

static void vacate(Server *server, const Client *client, Seat *seat, const char *why) {
    if (seat->player != NOBODY) {
        const Profile profile = server->members[seat->player].profile;
        lifetime_stats_save_player(server, seat->player);
        roster_remove(server, seat->player);
        seat->player = NOBODY;
        log_info("%s left: %s", profile.name, why);
        announce(server, client, profile.name, "left");
    }
}

static void remove_client(Server *server, Client *client, const char *why) {
    int32_t kept = 0;
    for (int32_t i = 0; i < server->clients.count; i++) {
        if (server->clients.items[i] != client) {
            server->clients.items[kept++] = server->clients.items[i];
        }
    }
    server->clients.count = kept;
    admission_remember(server, client);
    for (int32_t seat = 0; seat < MAX_SEATS; seat++) {
        vacate(server, client, &client->seats[seat], why);
    }
    snapshot_writer_destroy(client->snapshot_writer);
    run_sender_release(client);
    free(client);
}

void client_drop(Server *server, Client *client, DisconnectReason cause, const char *reason) {
    if (!client_has_joined(client)) {
        log_info("refused %s: %s", address_text(client->address).text, reason);
    }
    const Message goodbye = goodbye_message(cause, reason);
    client_send(server, client, &goodbye);
    remove_client(server, client, reason);
}

void clients_broadcast(Server *server, const Message *message) {
    demos_hear(server, message);
    Packet packet;
    message_encode(message, &packet);
    const PacketSink sink = server->services.sink;
    for (int32_t i = 0; i < server->clients.count; i++) {
        if (client_has_joined(server->clients.items[i])) {
            sink.send(sink.context, server->clients.items[i]->peer, &packet);
        }
    }
}

void client_welcome(Server *server, Client *client) {
    client->state = CLIENT_LOADING;
    client->since = server->now;
    snapshot_writer_destroy(client->snapshot_writer);
    client->snapshot_writer = NULL;
    client->download = (Download){0};
    Message message = {MESSAGE_WELCOME, .welcome = {.map_digest = server->package.digest,
                                                    .map_size = (int32_t)server->package.data.size,
                                                    .first_tick = server->first_tick,
                                                    .tunings = server->config.tunings,
                                                    .resume = client->token}};
    text_copy(message.welcome.server_name, TITLE_SIZE, server->config.name);
    text_copy(message.welcome.map_name, MAP_NAME_SIZE, server->world->map->name);
    client_send(server, client, &message);
}

// Neither a new seat nor a new connection gets someone off the bench.
static void enter_world(Server *server, const Client *client, PlayerId id) {
    if (permissions_find_sanction(server, client, SANCTION_BENCH) != NULL) {
        server->members[id].watching = true;
        server->members[id].resume_state.team = TEAM_SPECTATORS;
    }
    roster_enter_world(server, id);
}

// Whoever writes is not idle.
static void wake_players(Server *server, const Client *client) {
    for (const Seat *seat = client->seats; seat < client->seats + MAX_SEATS; seat++) {
        if (seat->player != NOBODY && server_state(server)->players[seat->player].present) {
            server_apply(server, COMMAND_RESET_IDLE, seat->player, 0);
        }
    }
}

bool client_take_seat(Server *server, Client *client, int32_t seat, const Profile *profile) {
    const PlayerId id = roster_add(server, client, seat, profile);
    if (id == NOBODY) {
        return false;
    }
    client->seats[seat] = (Seat){.player = id, .spotlight = NOBODY};
    log_info("%s joined from %s", server->members[id].profile.name,
             address_text(client->address).text);
    announce(server, client, server->members[id].profile.name, "joined");
    if (client->state == CLIENT_PLAYING) {
        enter_world(server, client, id);
    }
    return true;
}

static void on_ready(Server *server, Client *client, const ReadyMessage *ready) {
    if (client->state != CLIENT_LOADING || ready->first_tick != server->first_tick) {
        return; // the map has changed again since
    }
    client->state = CLIENT_PLAYING;
    client->snapshot_writer = snapshot_writer_create(SNAPSHOT_BUDGET);
    client->input_tick = server_last_tick(server);
    client->clock.present = false; // a report left over from the last map may lie past that tick
    for (int32_t seat = 0; seat < MAX_SEATS; seat++) {
        client->seats[seat].spotlight = NOBODY;
        if (client->seats[seat].player != NOBODY) {
            enter_world(server, client, client->seats[seat].player);
        }
    }
    if (!client->greeted && server->config.welcome[0] != '\0') {
        page_welcome(server, client);
    }
    client->greeted = true;
}

static void on_seat(Server *server, Client *client, const SeatMessage *message) {
    Seat *seat = &client->seats[message->seat];
    if (!rate_limiter_allow(&client->requests, server->now, 0.5, 20)) {
        chat_tell(server, client, "Too many changes at once. Try again in a moment.");
    } else if (!message->taken) {
        // The first seat goes only with the connection, so that every client holds a place.
        if (message->seat > 0) {
            vacate(server, client, seat, "gave up the seat");
        }
    } else if (seat->player != NOBODY) {
        roster_change_profile(server, seat->player, &message->profile);
    } else if (!client_take_seat(server, client, message->seat, &message->profile)) {
        chat_tell(server, client, "There is no room for another player.");
    }
}

static void on_message_of_member(Server *server, Client *client, const ReceivedMessage *received) {
    const Message *message = &received->message;
    // Even a refusal has to be queued until it is acknowledged, so there is an end to those too.
    const bool may_be_answered =
        message->kind != MESSAGE_INPUTS && message->kind != MESSAGE_MAP_REQUEST;
    if (may_be_answered && !rate_limiter_allow(&client->messages, server->now, 0.05, 200)) {
        client_drop(server, client, DISCONNECT_REFUSED, "your client sent too many messages");
        return;
    }
    switch (message->kind) {
    case MESSAGE_INPUTS:
        inputs_receive(server, client, &message->inputs, received->at);
        break;
    case MESSAGE_MAP_REQUEST:
        map_sender_receive(server, client, &message->map_request);
        break;
    case MESSAGE_READY:
        on_ready(server, client, &message->ready);
        break;
    case MESSAGE_SEAT:
        on_seat(server, client, &message->seat);
        break;
    case MESSAGE_SAY:
        wake_players(server, client);
        chat_receive(server, client, &message->say);
        break;
    case MESSAGE_WHISPER:
        wake_players(server, client);
        chat_relay_whisper(server, client, message);
        break;
    case MESSAGE_ASK_RECORD:
        records_ask_fastest(server, client, message->ask_record.runners);
        break;
    case MESSAGE_ASK_STATS:
        statistics_send_scoreboard(server, client);
        break;
    default:
        client_drop(server, client, DISCONNECT_REFUSED, "your client sent a message out of turn");
    }
}

void server_receive(Server *server, const ReceivedMessage *received) {
    const Message *message = &received->message;
    Client *client = clients_find(server, received->peer);
    if (client == NULL) {
        if (message->kind == MESSAGE_CONNECTED) {
            add_client(server, received);
        }
        return;
    }
    client->round_trip = received->round_trip;
    if (message->kind == MESSAGE_GOODBYE) {
        remove_client(server, client, message->goodbye.reason);
    } else if (client_has_joined(client)) {
        on_message_of_member(server, client, received);
    } else if (!server->standing_loaded) {
        client_drop(server, client, DISCONNECT_REFUSED,
                    "the server cannot read its list of bans just now: try again soon");
    } else if (client->state == CLIENT_CONNECTED && message->kind == MESSAGE_JOIN) {
        admission_request(server, client, &message->join);
    } else {
        client_drop(server, client, DISCONNECT_REFUSED, "your client sent a message out of turn");
    }
}

void clients_expire(Server *server) {
    for (int32_t i = server->clients.count - 1; i >= 0; i--) {
        Client *client = server->clients.items[i];
        const Seconds waited = server->now - client->since;
        if (client->state == CLIENT_CONNECTED && waited > JOIN_TIME) {
            client_drop(server, client, DISCONNECT_REFUSED, "your client did not ask to join");
        } else if (client->state == CLIENT_LOADING && waited > LOAD_TIME) {
            client_drop(server, client, DISCONNECT_LOST, "loading the map took too long");
        }
    }
}
