#include "client/screens/match/chat_commands.h"

#include "client/screens/match/whisper.h"
#include "client/view/world/seat_context.h"
#include "shared/base/name.h"
#include "shared/base/text.h"

static void list_muted(const ChatCommandContext *chat) {
    char names[CHAT_SIZE] = "";
    for (int32_t i = 0; i < chat->muted->count; i++) {
        text_append(names, sizeof names, "%s%s", i > 0 ? ", " : "", chat->muted->items[i].name);
    }
    message_log_print(chat->messages, "You ignore %s. Type /ignore NAME to change that.",
                      names[0] != '\0' ? names : "nobody");
}

// Unmutes by the stored name, which also works for someone who has left. Returns whether the list
// has that name.
static bool unmute(const ChatCommandContext *chat, const char *name) {
    KnownPlayer person = {0};
    int32_t count = 0;
    for (int32_t i = 0; i < chat->muted->count; i++) {
        if (names_equal(chat->muted->items[i].name, name)) {
            person = chat->muted->items[i];
            count++;
        }
    }
    if (count == 1) {
        known_players_set(chat->muted, person.key, person.name, false);
        message_log_print(chat->messages, "You hear %s again.", person.name);
    } else if (count > 1) {
        message_log_print(
            chat->messages,
            "You ignore %d people called %s. Choose one in the settings, under Friends.", count,
            person.name);
    }
    return count > 0;
}

static void ignore(const ChatCommandContext *chat, const char *name) {
    if (name[0] == '\0') {
        list_muted(chat);
        return;
    }
    const Model *model = session_model(chat->session);
    PlayerList players;
    model_list_players(model, &players);
    Error error;
    const PlayerMatch match = player_list_find(&players, name, &error);
    const PlayerId id = match.id;
    if (!match.complete && unmute(chat, name)) {
        return;
    }
    if (id == NOBODY) {
        message_log_print(chat->messages, "Nothing changed: %s.", error.text);
        return;
    }
    const bool was_muted = known_players_have(chat->muted, model->keys[id]);
    if (model_seat_of(model, id) == NO_SEAT) {
        known_players_set(chat->muted, model->keys[id], model_name(model, id), !was_muted);
    }
    const bool muted = known_players_have(chat->muted, model->keys[id]);
    message_log_print(chat->messages,
                      muted == was_muted ? "%s cannot be ignored."
                      : muted            ? "You now ignore %s, under any name."
                                         : "You hear %s again.",
                      model_name(model, id));
}

// The server knows the teams only as red and blue. The colours on this screen work too.
static void change_team(const ChatCommandContext *chat, const char *argument) {
    char name[NAME_SIZE];
    text_take_word(&argument, name, sizeof name);
    for (Team team = TEAM_RED; team < TEAM_COUNT; team++) {
        if (text_equal_ignoring_case(name, team_name(team)) ||
            (team != TEAM_SPECTATORS &&
             text_equal_ignoring_case(name, team_colour_info(chat->art, team)->word))) {
            session_send_command(chat->session, chat->seat,
                                 &(GameCommand){GAME_COMMAND_TEAM, .team = team});
            return;
        }
    }
    message_log_print(chat->messages, "Type /team %s, /team %s or /team spectators.",
                      team_colour_info(chat->art, TEAM_RED)->word,
                      team_colour_info(chat->art, TEAM_BLUE)->word);
}

static bool is_one_of(const char *command, const char *const *names, int32_t count) {
    for (int32_t i = 0; i < count; i++) {
        if (text_equal_ignoring_case(command, names[i])) {
            return true;
        }
    }
    return false;
}

// As in DDNet. With text after it, /r answers a whisper.
static bool is_rescue(const ChatCommandContext *chat, const char *command, const char *rest) {
    SeatContext seat_context;
    return text_equal_ignoring_case(command, "/r") && rest[0] == '\0' &&
           seat_context_get(session_model(chat->session), chat->seat, &seat_context) &&
           seat_context.mode->race;
}

void chat_commands_submit(const ChatCommandContext *chat, const char *line) {
    // Other games' spellings too. An unknown command goes to the server, which would see the
    // private text.
    static const char *const WHISPER[] = {"/w", "/whisper", "/msg", "/pm", "/tell"};
    static const char *const REPLY[] = {"/r", "/reply"};
    const char *rest = line;
    char command[16];
    text_take_word(&rest, command, sizeof command);
    if (is_one_of(command, WHISPER, COUNT_OF(WHISPER))) {
        whisper_to_named(chat, rest);
    } else if (chat->input->channel != CHANNEL_WHISPER && is_rescue(chat, command, rest)) {
        session_send_command(chat->session, chat->seat,
                             &(GameCommand){.kind = GAME_COMMAND_RESCUE});
    } else if (is_one_of(command, REPLY, COUNT_OF(REPLY))) {
        whisper_reply(chat, rest);
    } else if (chat->input->channel == CHANNEL_WHISPER) {
        whisper_to_chosen(chat, line); // even if it starts with a slash, as a path does
    } else if (text_equal_ignoring_case(command, "/ignore")) {
        ignore(chat, rest);
    } else if (text_equal_ignoring_case(command, "/hookline")) {
        *chat->hook_line = !*chat->hook_line;
        message_log_print(chat->messages,
                          *chat->hook_line
                              ? "In races, a line now shows where your hook would land."
                              : "The hook line is off.");
    } else if (text_equal_ignoring_case(command, "/team")) {
        change_team(chat, rest);
    } else if (!text_equal_ignoring_case(command, "/ghost") ||
               !race_session_command_ghost(chat->race_session, rest)) {
        session_say(chat->session, chat->seat, chat->input->channel, line);
    }
}

void chat_commands_reply(const ChatCommandContext *chat) {
    const Model *model = session_model(chat->session);
    const PlayerId partner = chat->messages->last_whisper_partner;
    if (partner != NOBODY) {
        chat_input_open_whisper(chat->input, model, partner);
    } else {
        chat_input_open(chat->input, CHANNEL_ALL);
        text_field_replace(&chat->input->field, 0, "/w ");
    }
}
