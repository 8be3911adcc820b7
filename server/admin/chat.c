// Chat, and the server's own remarks in it.
#include "server/core.h"

#include "shared/base/log.h"
#include "shared/base/text.h"

#include <stdarg.h>
#include <stdio.h>

static Message remark(const char *format, va_list arguments) PRINTF_LIKE(1, 0);
static Message remark(const char *format, va_list arguments) {
    char text[2 * CHAT_SIZE];
    vsnprintf(text, sizeof text, format, arguments);
    Message message = {.kind = MESSAGE_CHAT, .chat = {.from = NOBODY, .channel = CHANNEL_SERVER}};
    text_copy(message.chat.text, sizeof message.chat.text, text);
    return message;
}

void chat_tell(Server *server, const Client *client, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    const Message message = remark(format, arguments);
    va_end(arguments);
    client_send(server, client, &message);
}

void server_announce(Server *server, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    const Message message = remark(format, arguments);
    va_end(arguments);
    clients_broadcast(server, &message);
}

static bool seats_a_mate(const State *state, const Client *client, const Player *speaker) {
    for (const Seat *seat = client->seats; seat < client->seats + MAX_SEATS; seat++) {
        if (seat->player != NOBODY && state->players[seat->player].stage == speaker->stage &&
            state->players[seat->player].team == speaker->team) {
            return true;
        }
    }
    return false;
}

static void relay(Server *server, const Message *message) {
    if (message->chat.channel == CHANNEL_ALL) {
        clients_broadcast(server, message);
        return;
    }
    const State *state = server_state(server);
    for (int32_t i = 0; i < server->clients.count; i++) {
        const Client *client = server->clients.items[i];
        if (client->state == CLIENT_PLAYING &&
            seats_a_mate(state, client, &state->players[message->chat.from])) {
            client_send(server, client, message);
        }
    }
}

static bool is_in_time(Server *server, Client *client, bool command) {
    const bool allowed = command ? rate_limiter_allow(&client->requests, server->now, 0.5, 20)
                                 : rate_limiter_allow(&client->chat, server->now, 1, 6);
    if (!allowed) {
        chat_tell(server, client, "Not so fast. Try again in a moment.");
    }
    return allowed;
}

static bool may_speak(Server *server, Client *client) {
    if (!is_in_time(server, client, false)) {
        return false;
    }
    const Sanction *mute = permissions_find_sanction(server, client, SANCTION_MUTE);
    if (mute != NULL) {
        chat_tell(server, client, "You are muted for %lld more seconds.",
                  (long long)(mute->until - server_date(server)));
    }
    return mute == NULL;
}

void chat_receive(Server *server, Client *client, const SayMessage *said) {
    const PlayerId id = client->seats[said->seat].player;
    Message message = {.kind = MESSAGE_CHAT, .chat = {.from = id, .channel = said->channel}};
    char *text = message.chat.text;
    text_copy(text, CHAT_SIZE, said->text);
    text_trim(text);
    if (client->state != CLIENT_PLAYING || id == NOBODY || text[0] == '\0') {
        return;
    }
    const bool command = text[0] == '/' || said->channel == CHANNEL_CONSOLE;
    if (!(command ? is_in_time(server, client, true) : may_speak(server, client))) {
        return;
    }
    if (said->channel == CHANNEL_CONSOLE) {
        console_run(server, client, CHANNEL_CONSOLE, text);
    } else if (command) {
        commands_run(server, id, text + 1);
    } else {
        log_info("[%s] %s: %s", said->channel == CHANNEL_TEAM ? "team" : "chat",
                 server->members[id].profile.name, text);
        relay(server, &message);
    }
}

void chat_relay_whisper(Server *server, Client *client, const Message *message) {
    const Client *hearer = server->members[message->whisper.to].client;
    if (server->members[message->whisper.from].client != client || !may_speak(server, client)) {
        return;
    }
    if (hearer != NULL) {
        client_send(server, hearer, message);
    } else {
        chat_tell(server, client, "Your whisper did not arrive: that player has left.");
    }
}
