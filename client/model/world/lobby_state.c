#include "client/model/world/lobby_state.h"

#include "client/model/world/match_mods.h"
#include "shared/base/text.h"
#include "shared/mod/mod_text.h"

static void publish_chat(const LobbyState *lobby, ChatMessage chat, const char *text) {
    text_copy(chat.text, sizeof chat.text, text);
    event_bus_publish(lobby->bus, &(ModelEvent){SCOPE_GLOBAL, MODEL_EVENT_CHAT, .chat = chat});
}

void lobby_state_print(const LobbyState *lobby, const char *text) {
    publish_chat(lobby, (ChatMessage){.from = NOBODY, .channel = CHANNEL_SERVER}, text);
}

// A name is kept after its player leaves, since events about them may still arrive.
static void on_profile(LobbyState *lobby, const ProfileMessage *message) {
    Model *model = lobby->model;
    const PlayerId id = message->player;
    // A different key is a different person, even if the server did not report the first leaving.
    if (model->known[id] && message->present && !keys_equal(model->keys[id], message->key)) {
        model->known[id] = false;
        event_bus_publish(lobby->bus, &(ModelEvent){.scope = id, .name = MODEL_EVENT_PLAYER_LEFT});
    }
    if (model->known[id] != message->present) {
        event_bus_publish(lobby->bus,
                          &(ModelEvent){.scope = id,
                                        .name = message->present ? MODEL_EVENT_PLAYER_JOINED
                                                                 : MODEL_EVENT_PLAYER_LEFT});
    }
    model->known[id] = message->present;
    if (message->present) {
        model->profiles[id] = message->profile;
        model->keys[id] = message->key;
        model->roles[id] = message->role;
        model->registered[id] = message->is_registered;
        event_bus_publish(lobby->bus, &(ModelEvent){.scope = id, .name = MODEL_EVENT_PROFILE});
    } else {
        model->statistics[id] = (StatsRow){.player = id};
    }
}

bool lobby_state_whisper(LobbyState *lobby, PlayerId from, PlayerId to, const char *text,
                         Message *message) {
    char clean[CHAT_SIZE];
    text_copy(clean, sizeof clean, text);
    *message = (Message){MESSAGE_WHISPER, .whisper = {.from = from, .to = to}};
    if (from != NOBODY && to != NOBODY && lobby->model->known[to]) {
        message->whisper.size =
            identity_seal(&lobby->identity, lobby->model->keys[to], clean, message->whisper.sealed);
    }
    // A whisper to another local player is shown when the server returns it.
    if (message->whisper.size > 0 && model_seat_of(lobby->model, to) == NO_SEAT) {
        publish_chat(lobby, (ChatMessage){.from = from, .channel = CHANNEL_WHISPER, .to = to},
                     clean);
    }
    return message->whisper.size > 0;
}

static void on_whisper(const LobbyState *lobby, const WhisperMessage *whisper) {
    char text[CHAT_SIZE];
    if (identity_unseal(&lobby->identity, lobby->model->keys[whisper->from], whisper->sealed,
                        whisper->size, text, sizeof text)) {
        lobby->model->whispers++;
        publish_chat(
            lobby,
            (ChatMessage){.from = whisper->from, .channel = CHANNEL_WHISPER, .to = whisper->to},
            text);
    }
}

static void begin_page(LobbyState *lobby, const char *name, const char *title) {
    ServerPage *draft = &lobby->draft;
    text_copy(draft->name, sizeof draft->name, name);
    text_copy(draft->title, sizeof draft->title, title);
    draft->is_from_mod = false;
    draft->items.count = 0;
}

static void add_to_page(LobbyState *lobby, const PageItem *item) {
    if (lobby->draft.items.count < MAX_PAGE_ITEMS) {
        *LIST_ADD(lobby->draft.items) = *item;
    }
}

static void end_page(LobbyState *lobby) {
    const ServerPage shown = lobby->model->page;
    lobby->model->page = lobby->draft;
    lobby->draft = shown;
    event_bus_publish(lobby->bus, &(ModelEvent){.scope = SCOPE_GLOBAL, .name = MODEL_EVENT_PAGE});
}

static void on_page_item(LobbyState *lobby, const PageItem *item) {
    if (item->kind == PAGE_BEGIN) {
        begin_page(lobby, item->command.argument, item->text);
    } else if (item->kind == PAGE_END) {
        end_page(lobby);
    } else if (!lobby->draft.is_from_mod && (item->has_command || item->kind != PAGE_BUTTON)) {
        add_to_page(lobby, item);
    }
}

static void on_mod_data(LobbyState *lobby, const ModData *data) {
    const char *text = (const char *)data->data;
    if (data->kind < MOD_DATA_PAGE_BEGIN) {
        match_mods_receive(lobby->model, lobby->bus, data);
    } else if (data->kind == MOD_DATA_PAGE_BEGIN && data->slot < lobby->model->mod_count) {
        char title[CHAT_SIZE];
        mod_text_format(title, sizeof title, text);
        begin_page(lobby, lobby->model->mods[data->slot].active.mod->manifest.name, title);
        lobby->draft.is_from_mod = true;
        lobby->draft.mod_slot = data->slot;
    } else if (data->kind == MOD_DATA_PAGE_BEGIN || !lobby->draft.is_from_mod) {
        return;
    } else if (data->kind == MOD_DATA_PAGE_END) {
        end_page(lobby);
    } else {
        const PageItem item = mod_page_item(data->kind, text, data->number);
        add_to_page(lobby, &item);
    }
}

bool lobby_state_receive(LobbyState *lobby, const Message *message, Seconds now) {
    Model *model = lobby->model;
    switch (message->kind) {
    case MESSAGE_PROFILE:
        on_profile(lobby, &message->profile);
        return true;
    case MESSAGE_CHAT:
        publish_chat(lobby, message->chat, message->chat.text);
        return true;
    case MESSAGE_WHISPER:
        on_whisper(lobby, &message->whisper);
        return true;
    case MESSAGE_STATS:
        for (int32_t i = 0; i < message->stats.count; i++) {
            model->statistics[message->stats.rows[i].player] = message->stats.rows[i];
        }
        return true;
    case MESSAGE_TOURNAMENT:
        tournament_view_apply(&model->tournament, &message->tournament);
        return true;
    case MESSAGE_QUEUE:
        model->queue_place = message->queue.place;
        return true;
    case MESSAGE_VOTE:
        model->vote = message->vote;
        model->vote_ends = now + message->vote.seconds_left;
        return true;
    case MESSAGE_VOTE_CHOICE:
        model->vote_choices.items[message->vote_choice.index] = message->vote_choice.choice;
        model->vote_choices.count = message->vote_choice.index + 1;
        return true;
    case MESSAGE_STAGES:
        model->stages = message->stages;
        return true;
    case MESSAGE_PAGE:
        on_page_item(lobby, &message->page);
        return true;
    case MESSAGE_MOD_DATA:
        on_mod_data(lobby, &message->mod_data);
        return true;
    default:
        return ending_model_receive(&model->ending, message, model->profiles) ||
               host_model_receive(&model->host, message, now);
    }
}

void lobby_state_release(LobbyState *lobby) {
    free(lobby->draft.items.items);
    host_model_release(&lobby->model->host);
    free(lobby->model->page.items.items);
}
