#include "input/composer.h"

#include "base/text.h"

#include <string.h>

void composer_open(Composer *composer, ChatChannel channel) {
    composer->open = true;
    composer->channel = channel;
    composer->field = (TextField){.tail = 0};
    composer->recalled = 0;
    composer->completion.active = false;
}

void composer_open_whisper(Composer *composer, const Model *model, PlayerId to) {
    composer_open(composer, CHANNEL_WHISPER);
    composer->to = to;
    composer->to_key = model->keys[to];
}

static void recall(Composer *composer, int32_t step) {
    if (composer->recalled == 0) {
        text_copy(composer->lines[0], CHAT_SIZE, composer->field.text);
    }
    composer->recalled = CLAMP(composer->recalled + step, 0, composer->sent_count);
    composer->field = (TextField){.tail = 0};
    text_copy(composer->field.text, CHAT_SIZE, composer->lines[composer->recalled]);
}

static const char *remember(Composer *composer) {
    if (!text_equal(composer->lines[1], composer->field.text)) {
        memmove(composer->lines[2], composer->lines[1], (size_t)(COMPOSER_HISTORY - 1) * CHAT_SIZE);
        text_copy(composer->lines[1], CHAT_SIZE, composer->field.text);
        composer->sent_count = MIN(composer->sent_count + 1, COMPOSER_HISTORY);
    }
    return composer->lines[1];
}

static bool starts_like(const char *name, const char *stem) {
    char start[NAME_SIZE];
    text_copy(start, strlen(stem) + 1, name);
    return text_equal_ignoring_case(start, stem);
}

static void complete(Composer *composer, const Model *model) {
    TextField *field = &composer->field;
    if (!composer->completion.active) {
        const size_t start = text_field_word_start(field);
        composer->completion.active = true;
        composer->completion.start = start;
        composer->completion.offered = NOBODY;
        text_copy(composer->completion.stem, MIN(text_field_caret(field) - start + 1, NAME_SIZE),
                  field->text + start);
    }
    for (int32_t i = 1; i <= MAX_PLAYERS; i++) {
        const PlayerId id = (composer->completion.offered + i) % MAX_PLAYERS;
        if (model->known[id] && starts_like(model_name(model, id), composer->completion.stem)) {
            composer->completion.offered = id;
            text_field_replace(field, composer->completion.start, model_name(model, id));
            text_field_replace(field, text_field_caret(field), " ");
            return;
        }
    }
}

const char *composer_read(Composer *composer, const SDL_Event *event, const Model *model) {
    const bool pressed = event->type == SDL_KEYDOWN && composer->field.composing[0] == '\0';
    const SDL_Scancode key = pressed ? event->key.keysym.scancode : SDL_SCANCODE_UNKNOWN;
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
    text_trim(composer->field.text);
    return outcome == FIELD_ACCEPTED && composer->field.text[0] != '\0' ? remember(composer) : NULL;
}
