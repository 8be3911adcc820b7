#include "client/view/hud/chat_input.h"

#include "shared/base/name.h"
#include "shared/base/text.h"

#include <string.h>

void chat_input_open(ChatInput *input, ChatChannel channel) {
    input->open = true;
    input->channel = channel;
    input->field = (TextField){.tail = 0};
    input->recalled = 0;
    input->completion.active = false;
    input->completion.reference.text[0] = '\0';
    input->at_start.noted = false;
}

void chat_input_open_whisper(ChatInput *input, const Model *model, PlayerId to) {
    chat_input_open(input, CHANNEL_WHISPER);
    input->to = to;
    input->to_key = model->keys[to];
    text_copy(input->to_name, NAME_SIZE, model_name(model, to));
}

static void step_history(ChatInput *input, int32_t step) {
    if (input->recalled == 0) {
        text_copy(input->lines[0], CHAT_SIZE, input->field.text);
    }
    input->recalled = CLAMP(input->recalled + step, 0, input->sent_count);
    input->field = (TextField){.tail = 0};
    text_copy(input->field.text, CHAT_SIZE, input->lines[input->recalled]);
}

static const char *add_to_history(ChatInput *input) {
    if (!text_equal(input->lines[1], input->field.text)) {
        memmove(input->lines[2], input->lines[1], (size_t)(CHAT_INPUT_HISTORY - 1) * CHAT_SIZE);
        text_copy(input->lines[1], CHAT_SIZE, input->field.text);
        input->sent_count = MIN(input->sent_count + 1, CHAT_INPUT_HISTORY);
    }
    return input->lines[1];
}

static const char *after_word(const char *text) {
    text += strcspn(text, " ");
    return text + strspn(text, " ");
}

// Where the player argument of the typed command starts, or SIZE_MAX if it takes none.
static size_t player_argument_start(const ChatInput *input) {
    const char *text = input->field.text;
    const char *rest = text + strspn(text, " ");
    if (input->channel != CHANNEL_CONSOLE && *rest != '/') {
        return SIZE_MAX;
    }
    rest += *rest == '/';
    char command[16];
    text_take_word(&rest, command, sizeof command);
    static const char *const TAKE_TEXT[] = {"say", "r", "reply"};
    for (int32_t i = 0; i < COUNT_OF(TAKE_TEXT); i++) {
        if (text_equal_ignoring_case(command, TAKE_TEXT[i])) {
            return SIZE_MAX;
        }
    }
    return (size_t)((text_equal_ignoring_case(command, "vote") ? after_word(rest) : rest) - text);
}

// The next player after `id` whose name starts with the prefix, or NOBODY.
static PlayerId next_completion(const Model *model, const char *prefix, PlayerId id) {
    for (int32_t i = 1; i <= MAX_PLAYERS; i++) {
        const PlayerId next = (id + i) % MAX_PLAYERS;
        if (model->known[next] && name_starts_with(model_name(model, next), prefix)) {
            return next;
        }
    }
    return NOBODY;
}

// The prefix is as many words before the caret as begin a name, so "Ann L" does not complete to
// "Ann Lisa".
static void begin_completion(ChatInput *input, const Model *model) {
    const char *text = input->field.text;
    const size_t caret = text_field_caret(&input->field);
    const size_t last_word = text_field_word_start(&input->field);
    const size_t argument = player_argument_start(input);
    char *prefix = input->completion.prefix;
    size_t start = 0;
    for (;; start = MIN((size_t)(after_word(text + start) - text), last_word)) {
        const size_t from = start + (start == argument && start < caret && text[start] == '"');
        text_copy(prefix, MIN(caret - from + 1, NAME_SIZE), text + from);
        const bool unfinished = last_word < caret || start == argument;
        if (start == last_word || (unfinished && caret - from < NAME_SIZE && prefix[0] != ' ' &&
                                   next_completion(model, prefix, NOBODY) != NOBODY)) {
            break;
        }
    }
    input->completion.active = true;
    input->completion.start = start;
    input->completion.offered = NOBODY;
}

static void complete(ChatInput *input, const Model *model) {
    if (!input->completion.active) {
        begin_completion(input, model);
    }
    const PlayerId id = next_completion(model, input->completion.prefix, input->completion.offered);
    if (id == NOBODY) {
        return;
    }
    input->completion.offered = id;
    const char *inserted = model_name(model, id);
    if (input->completion.start == player_argument_start(input)) {
        PlayerList players;
        model_list_players(model, &players);
        input->completion.key = model->keys[id];
        input->completion.reference = player_list_reference(&players, id);
        inserted = input->completion.reference.text;
    }
    text_field_replace(&input->field, input->completion.start, inserted);
    text_field_replace(&input->field, text_field_caret(&input->field), " ");
}

// If the completed player has since left or changed their name, the text might mean someone else,
// so it is replaced by their key.
static void keep_completed_player(ChatInput *input, const Model *model) {
    TextField *field = &input->field;
    const char *reference = input->completion.reference.text;
    const size_t start = player_argument_start(input);
    const size_t length = strlen(reference);
    if (length == 0 || start == SIZE_MAX || strncmp(field->text + start, reference, length) != 0 ||
        (field->text[start + length] != ' ' && field->text[start + length] != '\0')) {
        return;
    }
    PlayerList players;
    model_list_players(model, &players);
    Error error;
    const PlayerId id = player_list_find(&players, reference, &error).id;
    if (id == NOBODY || !keys_equal(players.keys[id], input->completion.key)) {
        char line[CHAT_SIZE] = "";
        text_append(line, sizeof line, "%.*s%s%s", (int)start, field->text,
                    key_text(input->completion.key).text, field->text + start + length);
        text_copy(field->text, sizeof field->text, line);
    }
}

const char *chat_input_read(ChatInput *input, const SDL_Event *event, const Model *model) {
    const bool pressed = event->type == SDL_KEYDOWN && input->field.composing[0] == '\0';
    const SDL_Scancode key = pressed ? event->key.keysym.scancode : SDL_SCANCODE_UNKNOWN;
    if (!input->at_start.noted) {
        input->at_start.noted = true;
        input->at_start.whispers = model->whispers;
        model_list_players(model, &input->at_start.players);
    }
    // Key repeat of a held Enter must not confirm a whisper that the first press opened.
    if ((key == SDL_SCANCODE_RETURN || key == SDL_SCANCODE_KP_ENTER) && event->key.repeat) {
        return NULL;
    }
    if (key == SDL_SCANCODE_TAB) {
        complete(input, model);
        return NULL;
    }
    input->completion.active &= !pressed && event->type != SDL_TEXTINPUT;
    if (key == SDL_SCANCODE_UP || key == SDL_SCANCODE_DOWN) {
        step_history(input, key == SDL_SCANCODE_UP ? 1 : -1);
    }
    const FieldOutcome outcome = text_field_read(&input->field, event);
    if (outcome == FIELD_EDITING) {
        return NULL;
    }
    input->open = false;
    keep_completed_player(input, model);
    text_trim(input->field.text);
    return outcome == FIELD_ACCEPTED && input->field.text[0] != '\0' ? add_to_history(input) : NULL;
}
