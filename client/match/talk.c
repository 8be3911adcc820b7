#include "match/talk.h"

#include "base/name.h"
#include "base/text.h"
#include "match/whisper.h"

static void list_muted(const Talk *talk) {
    char names[CHAT_SIZE] = "";
    for (int32_t i = 0; i < talk->muted->count; i++) {
        text_append(names, sizeof names, "%s%s", i > 0 ? ", " : "", talk->muted->items[i].name);
    }
    journal_remark(talk->journal, "You ignore %s. Type /ignore NAME to change that.",
                   names[0] != '\0' ? names : "nobody");
}

// Someone who has left can still be taken off the list, by the name that they had. Returns whether
// the list has that name.
static bool pardon(const Talk *talk, const char *name) {
    Acquaintance person = {0};
    int32_t count = 0;
    for (int32_t i = 0; i < talk->muted->count; i++) {
        if (names_equal(talk->muted->items[i].name, name)) {
            person = talk->muted->items[i];
            count++;
        }
    }
    if (count == 1) {
        acquaintances_set(talk->muted, person.key, person.name, false);
        journal_remark(talk->journal, "You hear %s again.", person.name);
    } else if (count > 1) {
        journal_remark(talk->journal,
                       "You ignore %d people called %s. Choose one in the settings, under Friends.",
                       count, person.name);
    }
    return count > 0;
}

static void ignore(const Talk *talk, const char *name) {
    if (name[0] == '\0') {
        list_muted(talk);
        return;
    }
    const Model *model = session_model(talk->session);
    PlayerList players;
    model_list_players(model, &players);
    Error error;
    const PlayerMatch match = player_list_find(&players, name, &error);
    const PlayerId id = match.id;
    if (!match.complete && pardon(talk, name)) {
        return;
    }
    if (id == NOBODY) {
        journal_remark(talk->journal, "Nothing changed: %s.", error.text);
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

static bool is_one_of(const char *command, const char *const *names, int32_t count) {
    for (int32_t i = 0; i < count; i++) {
        if (text_equal_ignoring_case(command, names[i])) {
            return true;
        }
    }
    return false;
}

void talk_send(const Talk *talk, const char *line) {
    // Other games' words too, since the server would read the text of a command unknown here.
    static const char *const WHISPER[] = {"/w", "/whisper", "/msg", "/pm", "/tell"};
    static const char *const REPLY[] = {"/r", "/reply"};
    const char *rest = line;
    char command[16];
    text_take_word(&rest, command, sizeof command);
    if (is_one_of(command, WHISPER, COUNT_OF(WHISPER))) {
        whisper_to_named(talk, rest);
    } else if (is_one_of(command, REPLY, COUNT_OF(REPLY))) {
        whisper_reply(talk, rest);
    } else if (talk->composer->channel == CHANNEL_WHISPER) {
        whisper_to_chosen(talk, line); // even if it starts with a slash, as a path does
    } else if (text_equal_ignoring_case(command, "/ignore")) {
        ignore(talk, rest);
    } else if (!text_equal_ignoring_case(command, "/ghost") ||
               !racing_command_ghost(talk->racing, rest)) {
        session_say(talk->session, talk->seat, talk->composer->channel, line);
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
