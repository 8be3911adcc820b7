#include "server/dispatch.h"

#include "server/game/inputs.h"
#include "server/game/match_stats.h"
#include "server/net/download_sender.h"
#include "server/race/leaderboard.h"
#include "server/race/practice_commands.h"

static void refuse(const Dispatcher *dispatcher, Client *client, const char *reason) {
    client_table_drop(dispatcher->clients, client, DISCONNECT_REFUSED, reason);
}

// Refusals are logged, so other players' actions count against the limit for commands.
static void receive_host_action(const Dispatcher *dispatcher, Client *client,
                                const HostAction *action) {
    seats_reset_idle(dispatcher->seating, client);
    if (permissions_role(dispatcher->permissions, client->key) != ROLE_PLAYER ||
        client_allow_request(client, dispatcher->clock->now)) {
        console_queue_add_action(dispatcher->chat->console, client, action);
    }
}

static void dispatch_joined(const Dispatcher *dispatcher, Client *client,
                            const ReceivedMessage *received) {
    const Message *message = &received->message;
    const Seconds now = dispatcher->clock->now;
    // Even a refusal is queued until it is acknowledged, so all that may be answered is limited.
    const bool may_be_answered =
        message->kind != MESSAGE_INPUTS && message->kind != MESSAGE_DOWNLOAD_REQUEST;
    if (may_be_answered && !rate_limiter_allow(&client->messages, now, 0.05, 200)) {
        refuse(dispatcher, client, "your client sent too many messages");
        return;
    }
    switch (message->kind) {
    case MESSAGE_INPUTS:
        inputs_receive(dispatcher->game, dispatcher->clock, client, &message->inputs, received->at);
        break;
    case MESSAGE_DOWNLOAD_REQUEST: {
        const Downloads downloads = game_downloads(dispatcher->game);
        download_sender_receive(&downloads, client, &message->download_request, now);
        break;
    }
    case MESSAGE_MOD_DATA:
        mod_host_receive(dispatcher->mod_host, client, &message->mod_data);
        break;
    case MESSAGE_READY:
        seats_receive_ready(dispatcher->seating, client, &message->ready);
        break;
    case MESSAGE_SEAT:
        admission_change_seat(dispatcher->admission, client, &message->seat);
        practice_commands_bring_dummy(dispatcher->race, client);
        break;
    case MESSAGE_SAY:
        seats_reset_idle(dispatcher->seating, client);
        chat_receive(dispatcher->chat, client, &message->say, now);
        break;
    case MESSAGE_COMMAND:
        seats_reset_idle(dispatcher->seating, client);
        chat_receive_command(dispatcher->chat, client, &message->command, now);
        break;
    case MESSAGE_WHISPER:
        seats_reset_idle(dispatcher->seating, client);
        chat_relay_whisper(dispatcher->chat, client, message, now);
        break;
    case MESSAGE_ASK_HOST_LISTS:
        host_lists_subscribe(dispatcher->host_lists, client);
        break;
    case MESSAGE_HOST_ACTION:
        receive_host_action(dispatcher, client, &message->host_action);
        break;
    case MESSAGE_MENU:
        client->menu_is_open = message->menu_is_open;
        break;
    case MESSAGE_ASK_RECORD:
        leaderboard_query_fastest(dispatcher->race, client, message->ask_record.runners);
        break;
    case MESSAGE_ASK_STATS:
        if (rate_limiter_allow(&client->scoreboards, now, 0.5, 4)) {
            match_stats_send_scoreboard(dispatcher->clients, client, dispatcher->roster,
                                        game_state(dispatcher->game));
        }
        break;
    default:
        refuse(dispatcher, client, "your client sent a message out of turn");
    }
}

void dispatch_message(const Dispatcher *dispatcher, const ReceivedMessage *received) {
    const Message *message = &received->message;
    Client *client = client_table_find(dispatcher->clients, received->peer);
    if (client == NULL) {
        if (message->kind == MESSAGE_CONNECTED) {
            client_table_add(dispatcher->clients,
                             client_create(received->peer, &message->connected, dispatcher->clock));
        }
        return;
    }
    client->round_trip = received->round_trip;
    if (message->kind == MESSAGE_GOODBYE) {
        client_table_remove(dispatcher->clients, client, message->goodbye.reason);
    } else if (client_has_joined(client)) {
        dispatch_joined(dispatcher, client, received);
    } else if (!dispatcher->permissions->loaded) {
        refuse(dispatcher, client,
               "the server cannot read its list of bans just now: try again soon");
    } else if (client->state == CLIENT_CONNECTED && message->kind == MESSAGE_JOIN) {
        admission_request(dispatcher->admission, client, &message->join);
    } else {
        refuse(dispatcher, client, "your client sent a message out of turn");
    }
}
