#include "match/talk.h"

#include "base/text.h"

#include <string.h>

// Names may hold spaces, so the longest that `*text` starts with is taken, and moved past.
static PlayerId take_name(const Model *model, const char **text) {
    PlayerId found = NOBODY;
    size_t longest = 0;
    for (PlayerId id = 0; id < MAX_PLAYERS; id++) {
        const size_t length = strlen(model_name(model, id));
        char start[NAME_SIZE];
        text_copy(start, length + 1, *text);
        if (model->known[id] && length > longest &&
            text_equal_ignoring_case(start, model_name(model, id)) &&
            ((*text)[length] == ' ' || (*text)[length] == '\0')) {
            found = id;
            longest = length;
        }
    }
    *text += longest + strspn(*text + longest, " ");
    return found;
}

static void whisper(const Talk *talk, const char *rest) {
    const Model *model = session_model(talk->session);
    const PlayerId to = take_name(model, &rest);
    if (to == NOBODY) {
        journal_remark(talk->journal,
                       "Type /w NAME TEXT, with the name of someone here. Tab completes it.");
    } else if (rest[0] == '\0') {
        composer_open_whisper(talk->composer, model, to);
    } else {
        session_whisper(talk->session, talk->seat, to, rest);
    }
}

static void list_muted(const Talk *talk) {
    char names[CHAT_SIZE] = "";
    for (int32_t i = 0; i < talk->muted->count; i++) {
        text_append(names, sizeof names, "%s%s", i > 0 ? ", " : "", talk->muted->items[i].name);
    }
    journal_remark(talk->journal, "You ignore %s. Type /ignore NAME to change that.",
                   names[0] != '\0' ? names : "nobody");
}

// Someone who has left can still be taken off the list, by the name that they had.
static void pardon(const Talk *talk, const char *name) {
    for (int32_t i = 0; i < talk->muted->count; i++) {
        const Acquaintance person = talk->muted->items[i];
        if (text_equal_ignoring_case(person.name, name)) {
            acquaintances_set(talk->muted, person.key, person.name, false);
            journal_remark(talk->journal, "You hear %s again.", person.name);
            return;
        }
    }
    list_muted(talk);
}

static void ignore(const Talk *talk, const char *name) {
    const Model *model = session_model(talk->session);
    const char *rest = name;
    const PlayerId id = take_name(model, &rest);
    if (id == NOBODY || rest[0] != '\0') {
        pardon(talk, name);
        return;
    }
    const bool was_muted = acquaintances_have(talk->muted, model->keys[id]);
    if (model_seat_of(model, id) == NO_SEAT) {
        acquaintances_set(talk->muted, model->keys[id], model_name(model, id), !was_muted);
    }
    const bool muted = acquaintances_have(talk->muted, model->keys[id]);
    journal_remark(talk->journal,
                   muted == was_muted ? "%s cannot be ignored."
                   : muted            ? "You now ignore %s, under any name."
                                      : "You hear %s again.",
                   model_name(model, id));
}

static void say(const Talk *talk, const char *line) {
    const Composer *composer = talk->composer;
    if (composer->channel != CHANNEL_WHISPER) {
        session_say(talk->session, talk->seat, composer->channel, line);
    } else if (line[0] == '/') {
        session_say(talk->session, talk->seat, CHANNEL_ALL, line);
    } else {
        const bool same =
            keys_equal(session_model(talk->session)->keys[composer->to], composer->to_key);
        session_whisper(talk->session, talk->seat, same ? composer->to : NOBODY, line);
    }
}

void talk_send(const Talk *talk, const char *line) {
    const char *rest = line;
    char command[16];
    text_take_word(&rest, command, sizeof command);
    if (text_equal_ignoring_case(command, "/ignore")) {
        ignore(talk, rest);
    } else if (text_equal_ignoring_case(command, "/w")) {
        whisper(talk, rest);
    } else if (!text_equal_ignoring_case(command, "/ghost") ||
               !racing_command_ghost(talk->racing, rest)) {
        say(talk, line);
    }
}

void talk_reply(const Talk *talk) {
    const Model *model = session_model(talk->session);
    const PlayerId confidant = talk->journal->confidant;
    if (confidant != NOBODY) {
        composer_open_whisper(talk->composer, model, confidant);
    } else {
        composer_open(talk->composer, CHANNEL_ALL);
        text_field_replace(&talk->composer->field, 0, "/w ");
    }
}
