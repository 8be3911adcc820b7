#include "match/whisper.h"

#include "base/name.h"
#include "base/text.h"

// Whether the name looks like a friend's, and the key is not that of any friend so named.
static bool poses_as_friend(const Acquaintances *friends, const char *name, PublicKey key) {
    bool alike = false;
    for (int32_t i = 0; i < friends->count; i++) {
        if (names_look_alike(friends->items[i].name, name)) {
            if (keys_equal(friends->items[i].key, key)) {
                return false;
            }
            alike = true;
        }
    }
    return alike;
}

// `shown` is the name that the player wrote to, which may have changed since.
static void send_whisper(const Talk *talk, PlayerId to, const char *shown, const char *text) {
    const Model *model = session_model(talk->session);
    const char *const names[] = {shown, model_name(model, to)};
    for (int32_t i = 0; i < COUNT_OF(names) && !key_is_nobody(model->keys[to]); i++) {
        if (poses_as_friend(talk->friends, names[i], model->keys[to])) {
            journal_remark(talk->journal,
                           "Not sent: this %s has the key %s, which is not your friend's. If it is "
                           "the right person, mark them as a friend under Players.",
                           names[i], key_fingerprint(model->keys[to]).text);
            return;
        }
    }
    session_whisper(talk->session, talk->seat, to, text);
}

// Unless the recipient is certain, the composer shows the whisper and waits for another Enter.
static void send_or_ask(const Talk *talk, PlayerId to, bool certain, const char *text) {
    const Model *model = session_model(talk->session);
    if (certain && text[0] != '\0') {
        send_whisper(talk, to, model_name(model, to), text);
        return;
    }
    composer_open_whisper(talk->composer, model, to);
    text_field_replace(&talk->composer->field, 0, text);
}

void whisper_to_named(const Talk *talk, const char *line) {
    const PlayerList *before = &talk->composer->at_start.players;
    PlayerList players;
    model_list_players(session_model(talk->session), &players);
    const char *text = line;
    Error error;
    const PlayerMatch earlier = player_list_take(before, &(const char *){line}, &error);
    const PlayerMatch match = player_list_take(&players, &text, &error);
    const bool same = match.id != NOBODY && match.id == earlier.id &&
                      keys_equal(before->keys[match.id], players.keys[match.id]);
    if (line[0] == '\0') {
        journal_remark(talk->journal, "Type /w NAME TEXT. Tab completes the name.");
    } else if (earlier.id != NOBODY && !same) {
        journal_remark(talk->journal,
                       "Not sent: someone came, left or changed their name while you typed, so "
                       "that may not mean %s any more.",
                       before->names[earlier.id]);
    } else if (match.id == NOBODY) {
        journal_remark(talk->journal, "Not sent: %s.", error.text);
    } else {
        send_or_ask(talk, match.id, same && match.complete, text);
    }
}

void whisper_reply(const Talk *talk, const char *text) {
    const PlayerId to = talk->journal->confidant;
    if (to == NOBODY) {
        journal_remark(talk->journal, "Not sent: there is nobody here to answer.");
    } else {
        send_or_ask(talk, to,
                    talk->composer->at_start.whispers == session_model(talk->session)->whispers,
                    text);
    }
}

void whisper_to_chosen(const Talk *talk, const char *text) {
    const Composer *composer = talk->composer;
    if (keys_equal(session_model(talk->session)->keys[composer->to], composer->to_key)) {
        send_whisper(talk, composer->to, composer->to_name, text);
    } else {
        session_whisper(talk->session, talk->seat, NOBODY, text);
    }
}
