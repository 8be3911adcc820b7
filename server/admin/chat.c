#include "server/admin/chat.h"

#include "server/net/notify.h"
#include "shared/base/log.h"
#include "shared/base/text.h"

static bool has_teammate(const State *state, const Client *client, const Player *speaker) {
    for (const Seat *seat = client->seats; seat < client->seats + MAX_SEATS; seat++) {
        if (seat->player != NOBODY && state->players[seat->player].stage == speaker->stage &&
            state->players[seat->player].team == speaker->team) {
            return true;
        }
    }
    return false;
}

static void relay(const ChatContext *chat, const Message *message) {
    if (message->chat.channel == CHANNEL_ALL) {
        client_table_broadcast(chat->clients, message);
        return;
    }
    const State *state = game_state(chat->game);
    for (int32_t i = 0; i < chat->clients->list.count; i++) {
        const Client *client = chat->clients->list.items[i];
        if (client->state == CLIENT_PLAYING &&
            has_teammate(state, client, &state->players[message->chat.from])) {
            client_table_send(chat->clients, client, message);
        }
    }
}

static bool check_rate(const ChatContext *chat, Client *client, bool command, Seconds now) {
    const bool allowed =
        command ? client_allow_request(client, now) : rate_limiter_allow(&client->chat, now, 1, 6);
    if (!allowed) {
        notify_client(chat->clients, client, "Not so fast. Try again in a moment.");
    }
    return allowed;
}

static bool may_speak(const ChatContext *chat, Client *client, Seconds now) {
    if (!check_rate(chat, client, false, now)) {
        return false;
    }
    const Sanction *mute = permissions_find_sanction(chat->permissions, client, SANCTION_MUTE);
    if (mute != NULL) {
        notify_client(chat->clients, client, "You are muted for %lld more seconds.",
                      (long long)permissions_seconds_left(chat->permissions, mute));
    }
    return mute == NULL;
}

void chat_receive(const ChatContext *chat, Client *client, const SayMessage *say, Seconds now) {
    const PlayerId id = client->seats[say->seat].player;
    Message message = {.kind = MESSAGE_CHAT, .chat = {.from = id, .channel = say->channel}};
    char *text = message.chat.text;
    text_copy(text, CHAT_SIZE, say->text);
    text_trim(text);
    if (client->state != CLIENT_PLAYING || id == NOBODY || text[0] == '\0') {
        return;
    }
    const bool command = text[0] == '/' || say->channel == CHANNEL_CONSOLE;
    if (!(command ? check_rate(chat, client, true, now) : may_speak(chat, client, now))) {
        return;
    }
    if (say->channel == CHANNEL_CONSOLE) {
        console_queue_add(chat->console, client, CHANNEL_CONSOLE, text);
    } else if (command) {
        chat_commands_run_line(chat, id, text + 1);
    } else {
        log_info("[%s] %s: %s", say->channel == CHANNEL_TEAM ? "team" : "chat",
                 roster_name(chat->roster, id), text);
        relay(chat, &message);
    }
}

void chat_receive_command(const ChatContext *chat, Client *client, const CommandMessage *message,
                          Seconds now) {
    const PlayerId id = client->seats[message->seat].player;
    if (client->state == CLIENT_PLAYING && id != NOBODY && check_rate(chat, client, true, now)) {
        chat_commands_run(chat, id, &message->command);
    }
}

void chat_relay_whisper(const ChatContext *chat, Client *client, const Message *message,
                        Seconds now) {
    const Client *recipient = chat->roster->slots[message->whisper.to].client;
    if (chat->roster->slots[message->whisper.from].client != client ||
        !may_speak(chat, client, now)) {
        return;
    }
    if (recipient != NULL) {
        client_table_send(chat->clients, recipient, message);
    } else {
        notify_client(chat->clients, client, "Your whisper did not arrive: that player has left.");
    }
}
