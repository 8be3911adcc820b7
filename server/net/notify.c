#include "server/net/notify.h"

#include "shared/base/text.h"

#include <stdarg.h>
#include <stdio.h>

static Message make_line(ChatChannel channel, const char *text) {
    Message message = {MESSAGE_CHAT, .chat = {.from = NOBODY, .channel = channel}};
    text_copy(message.chat.text, sizeof message.chat.text, text);
    return message;
}

// The buffer is larger than a line, so that text_copy is what cuts it, between characters.
static Message format_line(const char *format, va_list arguments) PRINTF_LIKE(1, 0);
static Message format_line(const char *format, va_list arguments) {
    char text[2 * CHAT_SIZE];
    vsnprintf(text, sizeof text, format, arguments);
    return make_line(CHANNEL_SERVER, text);
}

void notify_client(const ClientTable *clients, const Client *client, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    const Message message = format_line(format, arguments);
    va_end(arguments);
    client_table_send(clients, client, &message);
}

void notify_all(const ClientTable *clients, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    const Message message = format_line(format, arguments);
    va_end(arguments);
    client_table_broadcast(clients, &message);
}

void notify_on_channel(const ClientTable *clients, const Client *client, ChatChannel channel,
                       const char *text) {
    const Message message = make_line(channel, text);
    client_table_send(clients, client, &message);
}

void notify_refusal(const ClientTable *clients, const Client *client, CommandResult refusal) {
    static const char *const REFUSALS[COMMAND_RESULT_COUNT] = {
        [REFUSED_ALREADY_SPECTATING] = "You are already spectating.",
        [REFUSED_ALREADY_PLAYING] = "You are already playing.",
        [REFUSED_NO_TEAMS] = "This mode has no teams.",
        [REFUSED_TEAMS_UNEVEN] = "That would make the teams uneven.",
        [REFUSED_TEAM_UNDER_WAY] = "That team is under way. Only spectators can join it now.",
        [REFUSED_NO_SUCH_STAGE] = "There is no such stage.",
        [REFUSED_ALREADY_ON_STAGE] = "You are already on that stage.",
        [REFUSED_NO_COURSE] = "This map has no race course and no freeze tiles.",
        [REFUSED_NO_FLAGS] = "This map has no flags for that mode.",
        [REFUSED_NO_FREE_STAGE] = "Every stage is in use.",
        [REFUSED_NO_TEE] = "You have no tee in play.",
        [REFUSED_NO_GHOSTS] = "This mode has no ghosts. Use /pause.",
        [REFUSED_IN_FIGHT] = "Not in the middle of a fight.",
        [REFUSED_NOT_AT_REST] = "Stand still on the ground first.",
        [REFUSED_NO_RACE_TEAMS] = "This map is not for race teams.",
        [REFUSED_STAGE_LOCKED] = "That stage is locked. You can only watch there.",
        [REFUSED_MAIN_STAGE_LOCK] = "The main stage cannot be locked.",
        [REFUSED_NOT_YOUR_LOCK] = "You cannot lock or unlock this stage.",
        [REFUSED_NO_LOBBY] = "Only those who play in the lobby can get ready.",
        [REFUSED_PAUSED] = "Not while the match is paused.",
        [REFUSED_NOT_RACING] = "That is only for races.",
        [REFUSED_NOT_PRACTISING] = "You are not practising.",
        [REFUSED_TEAM_NOT_SPAWNED] = "Wait until everyone who races with you has spawned.",
        [REFUSED_NO_SAVED_SPOT] = "You have not saved a spot on this map yet.",
        [REFUSED_SPOT_OF_OTHER_TEAM] = "Your spot was saved with another team. Save a new one.",
        [REFUSED_NO_SAFE_GROUND] = "You have not stood on safe ground since you spawned.",
        [REFUSED_NO_SKIP] = "Only a step of the tutorial can be skipped, after a minute of trying.",
    };
    notify_on_channel(clients, client, CHANNEL_SERVER, REFUSALS[refusal]);
}
