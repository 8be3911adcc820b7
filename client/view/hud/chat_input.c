#include "client/view/hud/chat_input.h"

#include "shared/base/name.h"
#include "shared/base/text.h"

#include <string.h>

void chat_input_open(ChatInput *composer, ChatChannel channel) {
    composer->open = true;
    composer->channel = channel;
    composer->field = (TextField){.tail = 0};
    composer->recalled = 0;
    composer->completion.active = false;
    composer->completion.reference.text[0] = '\0';
    composer->at_start.noted = false;
}

void chat_input_open_whisper(ChatInput *composer, const Model *model, PlayerId to) {
    chat_input_open(composer, CHANNEL_WHISPER);
    composer->to = to;
    composer->to_key = model->keys[to];
    text_copy(composer->to_name, NAME_SIZE, model_name(model, to));
}

static void recall(ChatInput *composer, int32_t step) {
    if (composer->recalled == 0) {
        text_copy(composer->lines[0], CHAT_SIZE, composer->field.text);
    }
    composer->recalled = CLAMP(composer->recalled + step, 0, composer->sent_count);
    composer->field = (TextField){.tail = 0};
    text_copy(composer->field.text, CHAT_SIZE, composer->lines[composer->recalled]);
}

static const char *remember(ChatInput *composer) {
    if (!text_equal(composer->lines[1], composer->field.text)) {
        memmove(composer->lines[2], composer->lines[1],
                (size_t)(CHAT_INPUT_HISTORY - 1) * CHAT_SIZE);
        text_copy(composer->lines[1], CHAT_SIZE, composer->field.text);
        composer->sent_count = MIN(composer->sent_count + 1, CHAT_INPUT_HISTORY);
    }
    return composer->lines[1];
}

static const char *after_word(const char *text) {
    text += strcspn(text, " ");
    return text + strspn(text, " ");
}

// Where a command in the field would have its player, or SIZE_MAX if it is no such command.
static size_t player_argument_start(const ChatInput *composer) {
    const char *text = composer->field.text;
    const char *rest = text + strspn(text, " ");
    if (composer->channel != CHANNEL_CONSOLE && *rest != '/') {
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

// The next after `id` whose name starts with the stem, or NOBODY.
static PlayerId next_offer(const Model *model, const char *stem, PlayerId id) {
    for (int32_t i = 1; i <= MAX_PLAYERS; i++) {
        const PlayerId next = (id + i) % MAX_PLAYERS;
        if (model->known[next] && name_starts_with(model_name(model, next), stem)) {
            return next;
        }
    }
    return NOBODY;
}

// The stem is as many words before the caret as begin a name, so "Ann L" is not "Ann" and "Lisa".
static void begin_completion(ChatInput *composer, const Model *model) {
    const char *text = composer->field.text;
    const size_t caret = text_field_caret(&composer->field);
    const size_t last_word = text_field_word_start(&composer->field);
    const size_t argument = player_argument_start(composer);
    char *stem = composer->completion.stem;
    size_t start = 0;
    for (;; start = MIN((size_t)(after_word(text + start) - text), last_word)) {
        const size_t from = start + (start == argument && start < caret && text[start] == '"');
        text_copy(stem, MIN(caret - from + 1, NAME_SIZE), text + from);
        const bool unfinished = last_word < caret || start == argument;
        if (start == last_word || (unfinished && caret - from < NAME_SIZE && stem[0] != ' ' &&
                                   next_offer(model, stem, NOBODY) != NOBODY)) {
            break;
        }
    }
    composer->completion.active = true;
    composer->completion.start = start;
    composer->completion.offered = NOBODY;
}

static void complete(ChatInput *composer, const Model *model) {
    if (!composer->completion.active) {
        begin_completion(composer, model);
    }
    const PlayerId id = next_offer(model, composer->completion.stem, composer->completion.offered);
    if (id == NOBODY) {
        return;
    }
    composer->completion.offered = id;
    const char *inserted = model_name(model, id);
    if (composer->completion.start == player_argument_start(composer)) {
        PlayerList players;
        model_list_players(model, &players);
        composer->completion.key = model->keys[id];
        composer->completion.reference = player_list_reference(&players, id);
        inserted = composer->completion.reference.text;
    }
    text_field_replace(&composer->field, composer->completion.start, inserted);
    text_field_replace(&composer->field, text_field_caret(&composer->field), " ");
}

// If the completed player has since left or changed their name, the text might mean someone else.
// Their key takes its place.
static void keep_completed_player(ChatInput *composer, const Model *model) {
    TextField *field = &composer->field;
    const char *reference = composer->completion.reference.text;
    const size_t start = player_argument_start(composer);
    const size_t length = strlen(reference);
    if (length == 0 || start == SIZE_MAX || strncmp(field->text + start, reference, length) != 0 ||
        (field->text[start + length] != ' ' && field->text[start + length] != '\0')) {
        return;
    }
    PlayerList players;
    model_list_players(model, &players);
    Error error;
    const PlayerId id = player_list_find(&players, reference, &error).id;
    if (id == NOBODY || !keys_equal(players.keys[id], composer->completion.key)) {
        char line[CHAT_SIZE] = "";
        text_append(line, sizeof line, "%.*s%s%s", (int)start, field->text,
                    key_text(composer->completion.key).text, field->text + start + length);
        text_copy(field->text, sizeof field->text, line);
    }
}

const char *chat_input_read(ChatInput *composer, const SDL_Event *event, const Model *model) {
    const bool pressed = event->type == SDL_KEYDOWN && composer->field.composing[0] == '\0';
    const SDL_Scancode key = pressed ? event->key.keysym.scancode : SDL_SCANCODE_UNKNOWN;
    if (!composer->at_start.noted) {
        composer->at_start.noted = true;
        composer->at_start.whispers = model->whispers;
        model_list_players(model, &composer->at_start.players);
    }
    // An Enter that is still held must not confirm a whisper that the last one brought up.
    if ((key == SDL_SCANCODE_RETURN || key == SDL_SCANCODE_KP_ENTER) && event->key.repeat) {
        return NULL;
    }
    if (key == SDL_SCANCODE_TAB) {
        complete(composer, model);
        return NULL;
    }
    composer->completion.active &= !pressed && event->type != SDL_TEXTINPUT;
    if (key == SDL_SCANCODE_UP || key == SDL_SCANCODE_DOWN) {
        recall(composer, key == SDL_SCANCODE_UP ? 1 : -1);
    }
    const FieldOutcome outcome = text_field_read(&composer->field, event);
    if (outcome == FIELD_EDITING) {
        return NULL;
    }
    composer->open = false;
    keep_completed_player(composer, model);
    text_trim(composer->field.text);
    return outcome == FIELD_ACCEPTED && composer->field.text[0] != '\0' ? remember(composer) : NULL;
}
