#include "session/lounge.h"

#include "base/text.h"

enum { MOST_PAGE_ITEMS = 512 };

static void publish_chat(const Lounge *lounge, ChatMessage chat, const char *text) {
    text_copy(chat.text, sizeof chat.text, text);
    bus_publish(lounge->bus, &(Notice){SCOPE_GLOBAL, NOTICE_CHAT, .chat = chat});
}

void lounge_remark(const Lounge *lounge, const char *text) {
    publish_chat(lounge, (ChatMessage){.from = NOBODY, .channel = CHANNEL_SERVER}, text);
}

// A name outlasts its player, since events about them may still be on their way.
static void on_profile(Lounge *lounge, const ProfileMessage *message) {
    Model *model = lounge->model;
    const PlayerId id = message->player;
    // Another key is another person, though the server did not say that the first had left.
    if (model->known[id] && message->present && !keys_equal(model->keys[id], message->key)) {
        model->known[id] = false;
        bus_publish(lounge->bus, &(Notice){.scope = id, .name = NOTICE_WENT});
    }
    if (model->known[id] != message->present) {
        bus_publish(lounge->bus,
                    &(Notice){.scope = id, .name = message->present ? NOTICE_CAME : NOTICE_WENT});
    }
    model->known[id] = message->present;
    if (message->present) {
        model->profiles[id] = message->profile;
        model->keys[id] = message->key;
        model->roles[id] = message->role;
        bus_publish(lounge->bus, &(Notice){.scope = id, .name = NOTICE_PROFILE});
    } else {
        model->statistics[id] = (StatsRow){.player = id};
    }
}

bool lounge_whisper(Lounge *lounge, PlayerId from, PlayerId to, const char *text,
                    Message *message) {
    char clean[CHAT_SIZE];
    text_copy(clean, sizeof clean, text);
    *message = (Message){MESSAGE_WHISPER, .whisper = {.from = from, .to = to}};
    if (from != NOBODY && to != NOBODY && lounge->model->known[to]) {
        message->whisper.size = identity_seal(&lounge->identity, lounge->model->keys[to], clean,
                                              message->whisper.sealed);
    }
    // To another seat of this client, it shows when it comes back.
    if (message->whisper.size > 0 && model_seat_of(lounge->model, to) == NO_SEAT) {
        publish_chat(lounge, (ChatMessage){.from = from, .channel = CHANNEL_WHISPER, .to = to},
                     clean);
    }
    return message->whisper.size > 0;
}

static void on_whisper(const Lounge *lounge, const WhisperMessage *whisper) {
    char text[CHAT_SIZE];
    if (identity_unseal(&lounge->identity, lounge->model->keys[whisper->from], whisper->sealed,
                        whisper->size, text, sizeof text)) {
        lounge->model->whispers++;
        publish_chat(
            lounge,
            (ChatMessage){.from = whisper->from, .channel = CHANNEL_WHISPER, .to = whisper->to},
            text);
    }
}

static void on_page_item(Lounge *lounge, const PageItem *item) {
    ServerPage *draft = &lounge->draft;
    if (item->kind == PAGE_BEGIN) {
        text_copy(draft->name, sizeof draft->name, item->command);
        text_copy(draft->title, sizeof draft->title, item->text);
        draft->items.count = 0;
    } else if (item->kind == PAGE_END) {
        const ServerPage shown = lounge->model->page;
        lounge->model->page = *draft;
        *draft = shown;
        bus_publish(lounge->bus, &(Notice){.scope = SCOPE_GLOBAL, .name = NOTICE_PAGE});
    } else if (draft->items.count < MOST_PAGE_ITEMS &&
               (item->command[0] == '/' ||
                (item->command[0] == '\0' && item->kind != PAGE_BUTTON))) {
        *LIST_ADD(draft->items) = *item;
    }
}

bool lounge_receive(Lounge *lounge, const Message *message, Seconds now) {
    Model *model = lounge->model;
    switch (message->kind) {
    case MESSAGE_PROFILE:
        on_profile(lounge, &message->profile);
        return true;
    case MESSAGE_CHAT:
        publish_chat(lounge, message->chat, message->chat.text);
        return true;
    case MESSAGE_WHISPER:
        on_whisper(lounge, &message->whisper);
        return true;
    case MESSAGE_STATS:
        for (int32_t i = 0; i < message->stats.count; i++) {
            model->statistics[message->stats.rows[i].player] = message->stats.rows[i];
        }
        return true;
    case MESSAGE_QUEUE:
        model->queue_place = message->queue.place;
        return true;
    case MESSAGE_VOTE:
        model->vote = message->vote;
        model->vote_ends = now + message->vote.seconds_left;
        return true;
    case MESSAGE_PAGE:
        on_page_item(lounge, &message->page);
        return true;
    default:
        return false;
    }
}

void lounge_release(Lounge *lounge) {
    free(lounge->draft.items.items);
    free(lounge->model->page.items.items);
}
