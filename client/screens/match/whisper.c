#include "client/screens/match/whisper.h"

#include "shared/base/text.h"

// `shown` is the name that the player wrote to, which may have changed since.
static void send_whisper(const ChatCommandContext *chat, PlayerId to, const char *shown,
                         const char *text) {
    const Model *model = session_model(chat->session);
    const char *const names[] = {shown, model_name(model, to)};
    for (int32_t i = 0; i < COUNT_OF(names) && !key_is_zero(model->keys[to]); i++) {
        if (impersonates_friend(chat->friends, names[i], model->keys[to])) {
            message_log_print(
                chat->messages,
                "Not sent: this %s has the key %s, which is not your friend's. If it is "
                "the right person, mark them as a friend under Players.",
                names[i], key_fingerprint(model->keys[to]).text);
            return;
        }
    }
    session_whisper(chat->session, chat->seat, to, text);
}

// Unless the recipient is certain, the chat input shows the whisper and waits for another Enter.
static void send_or_ask(const ChatCommandContext *chat, PlayerId to, bool certain,
                        const char *text) {
    const Model *model = session_model(chat->session);
    if (certain && text[0] != '\0') {
        send_whisper(chat, to, model_name(model, to), text);
        return;
    }
    chat_input_open_whisper(chat->input, model, to);
    text_field_replace(&chat->input->field, 0, text);
}

void whisper_to_named(const ChatCommandContext *chat, const char *line) {
    const PlayerList *before = &chat->input->at_start.players;
    PlayerList players;
    model_list_players(session_model(chat->session), &players);
    const char *text = line;
    Error error;
    const PlayerMatch earlier = player_list_take(before, &(const char *){line}, &error);
    const PlayerMatch match = player_list_take(&players, &text, &error);
    const bool same = match.id != NOBODY && match.id == earlier.id &&
                      keys_equal(before->keys[match.id], players.keys[match.id]);
    if (line[0] == '\0') {
        message_log_print(chat->messages, "Type /w NAME TEXT. Tab completes the name.");
    } else if (earlier.id != NOBODY && !same) {
        message_log_print(chat->messages,
                          "Not sent: someone came, left or changed their name while you typed, so "
                          "that may not mean %s any more.",
                          before->names[earlier.id]);
    } else if (match.id == NOBODY) {
        message_log_print(chat->messages, "Not sent: %s.", error.text);
    } else {
        send_or_ask(chat, match.id, same && match.complete, text);
    }
}

void whisper_reply(const ChatCommandContext *chat, const char *text) {
    const PlayerId to = chat->messages->last_whisper_partner;
    if (to == NOBODY) {
        message_log_print(chat->messages, "Not sent: there is nobody here to answer.");
    } else {
        send_or_ask(chat, to,
                    chat->input->at_start.whispers == session_model(chat->session)->whispers, text);
    }
}

void whisper_to_chosen(const ChatCommandContext *chat, const char *text) {
    const ChatInput *input = chat->input;
    if (keys_equal(session_model(chat->session)->keys[input->to], input->to_key)) {
        send_whisper(chat, input->to, input->to_name, text);
    } else {
        session_whisper(chat->session, chat->seat, NOBODY, text);
    }
}
