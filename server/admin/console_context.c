#include "server/admin/console_context.h"

#include "server/net/notify.h"
#include "shared/base/log.h"
#include "shared/base/text.h"

#include <stdarg.h>
#include <stdio.h>
#include <string.h>

static void send_line(const ClientTable *clients, ConsoleSender sender, bool refused,
                      const char *text) {
    const Client *client = sender.is_host ? NULL : client_table_find(clients, sender.peer);
    if (sender.is_host) {
        log_info("%s", text);
    } else if (client != NULL && sender.is_action) {
        Message message = {MESSAGE_HOST_ANSWER,
                           .host_answer = {.action = sender.action, .refused = refused}};
        text_copy(message.host_answer.text, sizeof message.host_answer.text, text);
        client_table_send(clients, client, &message);
    } else if (client != NULL) {
        notify_on_channel(clients, client, sender.channel, text);
    }
}

void console_send_answer(const ClientTable *clients, ConsoleSender sender, const char *text) {
    send_line(clients, sender, false, text);
}

void console_send_refusal(const ClientTable *clients, ConsoleSender sender, const char *text) {
    send_line(clients, sender, true, text);
}

void console_answer(const ConsoleContext *context, const char *format, ...) {
    char text[2 * CHAT_SIZE];
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(text, sizeof text, format, arguments);
    va_end(arguments);
    console_send_answer(context->clients, context->sender, text);
}

bool console_take_value(ConsoleContext *context, char value[PATH_SIZE]) {
    static const char *const OTHER_QUOTES[] = {"'", "“", "„", "‘", "«"};
    const char *rest = context->rest;
    const size_t length = strlen(rest);
    const bool quoted = length >= 2 && rest[0] == '"' && rest[length - 1] == '"';
    snprintf(value, PATH_SIZE, "%.*s", (int)length - 2 * quoted, rest + quoted);
    for (int32_t i = 0; i < COUNT_OF(OTHER_QUOTES); i++) {
        if (strncmp(rest, OTHER_QUOTES[i], strlen(OTHER_QUOTES[i])) == 0) {
            return FAIL(&context->error, "put the value between straight double quotes: whatever "
                                         "stands inside them is part of it");
        }
    }
    return true;
}
