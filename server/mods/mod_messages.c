#include "server/mods/mod_messages.h"

#include "shared/base/text.h"
#include "shared/mod/mod_text.h"

#include <string.h>

static Message message_of(const ModContext *mod, const ModData *data) {
    Message message = {MESSAGE_MOD_DATA, .mod_data = *data};
    message.mod_data.slot = mod->game->mod.state.slot;
    return message;
}

static void broadcast(const ModContext *mod, const Message *message, bool to_main_stage_only) {
    server_event_emit(mod->events, (ServerEvent){SERVER_EVENT_BROADCAST, .message = message});
    Packet packet;
    message_encode(message, &packet);
    const ClientTable *clients = mod->clients;
    for (int32_t i = 0; i < clients->list.count; i++) {
        const Client *client = clients->list.items[i];
        bool is_meant = !to_main_stage_only;
        for (int32_t seat = 0; seat < MAX_SEATS; seat++) {
            is_meant =
                is_meant || mod_scene_player(&mod->scene, client->seats[seat].player) != NULL;
        }
        if (client->mod.is_up_to_date && is_meant) {
            clients->sink.send(clients->sink.context, client->peer, &packet);
        }
    }
}

void mod_messages_send_to_all(const ModContext *mod, const Message *message) {
    broadcast(mod, message, false);
}

static bool allow_bytes(const ModContext *mod, RateLimiter *bytes, const ModData *data) {
    return mod_context_allow(mod, bytes, MOD_BYTES_PER_MESSAGE + data->size, MOD_BYTES_PER_SECOND,
                             MOD_BYTE_BURST, "messages");
}

static bool allow(const ModContext *mod, RateLimiter *bytes, RateLimiter *lines,
                  const ModData *data) {
    const bool is_line = data->kind == MOD_DATA_CHAT || data->kind == MOD_DATA_BANNER;
    return (!is_line || mod_context_allow(mod, lines, 1, MOD_LINES_PER_SECOND, MOD_LINE_BURST,
                                          "lines of text")) &&
           allow_bytes(mod, bytes, data);
}

// Does nothing for a NULL client. Returns whether it was sent.
static bool send_to_client(const ModContext *mod, Client *client, const ModData *data) {
    const bool sends = client != NULL && client->mod.is_up_to_date &&
                       allow(mod, &client->mod.bytes, &client->mod.lines, data);
    if (sends) {
        const Message message = message_of(mod, data);
        client_table_send(mod->clients, client, &message);
    }
    return sends;
}

static void send_data(ModMessages *messages, const ModContext *mod, const ModCall *call,
                      ModData data) {
    const int32_t to = call->arguments[0].number;
    if (to != NOBODY) {
        data.number = data.kind == MOD_DATA_BANNER ? to + 1 : 0;
        send_to_client(mod, mod_context_client(mod, to), &data);
    } else if (allow(mod, &messages->bytes, &messages->lines, &data)) {
        const Message message = message_of(mod, &data);
        broadcast(mod, &message, true);
    }
}

int32_t mod_messages_find_command(const ModMessages *messages, const char *name) {
    int32_t number = messages->command_count - 1;
    while (number >= 0 && !text_equal_ignoring_case(messages->commands[number].name, name)) {
        number--;
    }
    return number;
}

static void add_command(ModMessages *messages, ModCall *call) {
    const char *name = call->arguments[0].text;
    if (!mod_name_is_valid(name, MOD_KEY_SIZE)) {
        mod_call_trap(call, "a name is 1 to %d letters from a to z, digits, - or _",
                      MOD_KEY_SIZE - 1);
        return;
    }
    int32_t number = mod_messages_find_command(messages, name);
    if (number < 0 && messages->command_count == MOD_MAX_CHAT_COMMANDS) {
        mod_call_trap(call, "a mod can have at most %d commands", MOD_MAX_CHAT_COMMANDS);
        return;
    }
    number = number >= 0 ? number : messages->command_count++;
    ModChatCommand *command = &messages->commands[number];
    text_copy(command->name, sizeof command->name, name);
    mod_text_format(command->help, sizeof command->help, call->arguments[1].text);
    call->result.i32 = number;
    mod_call_charge(call, 20 * (int64_t)MOD_SEND_FUEL);
}

void mod_messages_end_page(ModMessages *messages, const ModContext *mod) {
    if (messages->page_client != NULL) {
        const Message end = message_of(mod, &(ModData){.kind = MOD_DATA_PAGE_END});
        client_table_send(mod->clients, messages->page_client, &end);
    }
    messages->has_page = false;
    messages->page_client = NULL;
}

// A page takes the player's controls, so one that they did not ask for must be rare.
static void begin_page(ModMessages *messages, const ModContext *mod, const ModCall *call) {
    mod_messages_end_page(messages, mod);
    messages->has_page = true;
    Client *client = mod_context_client(mod, call->arguments[0].number);
    const ModData title = mod_data_of_text(MOD_DATA_PAGE_BEGIN, call->arguments[1].text);
    if (client != NULL &&
        (client == messages->asker ||
         mod_context_allow(mod, &client->mod.pages, 1, 1.0 / MOD_SECONDS_PER_PAGE, MOD_PAGE_BURST,
                           "pages")) &&
        send_to_client(mod, client, &title)) {
        messages->page_client = client;
    }
}

static void set_shared(ModMessages *messages, const ModCall *call) {
    const ModData shared = mod_data_of_bytes(MOD_DATA_SHARED, &call->arguments[0]);
    messages->shared_has_changed |=
        shared.size != messages->shared.size ||
        memcmp(shared.data, messages->shared.data, (size_t)shared.size) != 0;
    messages->shared = shared;
}

void mod_messages_handle(ModMessages *messages, const ModContext *mod, ModCall *call) {
    if (!mod_call_charge(call, MOD_SEND_FUEL)) {
        return;
    }
    switch (call->import) {
    case MOD_IMPORT_say:
        send_data(messages, mod, call, mod_data_of_text(MOD_DATA_CHAT, call->arguments[1].text));
        break;
    case MOD_IMPORT_announce:
        send_data(messages, mod, call, mod_data_of_text(MOD_DATA_BANNER, call->arguments[1].text));
        break;
    case MOD_IMPORT_send_to_client:
        send_data(messages, mod, call, mod_data_of_bytes(MOD_DATA_MESSAGE, &call->arguments[1]));
        break;
    case MOD_IMPORT_add_command:
        add_command(messages, call);
        break;
    case MOD_IMPORT_set_shared:
        set_shared(messages, call);
        break;
    case MOD_IMPORT_begin_page:
        begin_page(messages, mod, call);
        break;
    default:
        if (messages->has_page || mod_call_trap(call, "call begin_page first")) {
            const ModData item = mod_call_page_data(call);
            send_to_client(mod, messages->page_client, &item);
        }
    }
}

void mod_messages_flush(ModMessages *messages, const ModContext *mod) {
    if (messages->shared_has_changed &&
        rate_limiter_take(&messages->shared_bytes, MOD_BYTES_PER_MESSAGE + messages->shared.size,
                          mod->clock->now, 1.0 / MOD_BYTES_PER_SECOND, MOD_BYTE_BURST)) {
        const Message message = message_of(mod, &messages->shared);
        mod->game->mod.state = message.mod_data;
        messages->shared_has_changed = false;
        mod_messages_send_to_all(mod, &message);
    }
}
