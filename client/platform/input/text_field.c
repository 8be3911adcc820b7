#include "client/platform/input/text_field.h"

#include "client/platform/input/keys.h"
#include "shared/base/text.h"

#include <SDL_clipboard.h>
#include <string.h>

size_t text_field_caret(const TextField *field) {
    const size_t length = strlen(field->text);
    return length - MIN(field->tail, length);
}

void text_field_replace(TextField *field, size_t from, const char *text) {
    char tail[CHAT_SIZE];
    text_copy(tail, sizeof tail, field->text + text_field_caret(field));
    text_copy(field->text + from, sizeof field->text - from - strlen(tail), text);
    text_append(field->text, sizeof field->text, "%s", tail);
}

size_t text_field_word_start(const TextField *field) {
    size_t at = text_field_caret(field);
    while (at > 0 && field->text[at - 1] != ' ') {
        at--;
    }
    return at;
}

// One character back from the caret, or one word and the spaces after it.
static size_t step_back(const TextField *field, bool by_word) {
    TextField head = {.tail = 0};
    text_copy(head.text, text_field_caret(field) + 1, field->text);
    do {
        text_drop_last(head.text);
    } while (by_word && head.text[0] != '\0' && field->text[strlen(head.text)] == ' ');
    return by_word ? text_field_word_start(&head) : strlen(head.text);
}

static void step_forward(TextField *field) {
    const char *rest = field->text + text_field_caret(field);
    text_next(&rest);
    field->tail = strlen(rest);
}

static void paste(TextField *field) {
    char *text = SDL_GetClipboardText();
    if (text == NULL) {
        return;
    }
    for (char *gap = strpbrk(text, "\t\r\n"); gap != NULL; gap = strpbrk(gap, "\t\r\n")) {
        *gap = ' ';
    }
    text_field_replace(field, text_field_caret(field), text);
    SDL_free(text);
}

static bool is_paste(SDL_Keysym key) {
    return key_shortcut(key) == 'v' ||
           (key.scancode == SDL_SCANCODE_INSERT && (key.mod & KMOD_SHIFT) != 0);
}

static FieldOutcome handle_key(TextField *field, SDL_Keysym key) {
    const bool by_word = (key.mod & KMOD_CTRL) != 0;
    const size_t caret = text_field_caret(field);
    switch (key.scancode) {
    case SDL_SCANCODE_RETURN:
    case SDL_SCANCODE_KP_ENTER:
        return FIELD_ACCEPTED;
    case SDL_SCANCODE_ESCAPE:
        return FIELD_CANCELLED;
    case SDL_SCANCODE_BACKSPACE:
        text_field_replace(field, step_back(field, by_word), "");
        break;
    case SDL_SCANCODE_DELETE:
        step_forward(field);
        text_field_replace(field, caret, "");
        break;
    case SDL_SCANCODE_LEFT:
        field->tail = strlen(field->text + step_back(field, by_word));
        break;
    case SDL_SCANCODE_RIGHT:
        step_forward(field);
        break;
    case SDL_SCANCODE_HOME:
        field->tail = strlen(field->text);
        break;
    case SDL_SCANCODE_END:
        field->tail = 0;
        break;
    default:
        if (is_paste(key)) {
            paste(field);
        }
    }
    return FIELD_EDITING;
}

FieldOutcome text_field_read(TextField *field, const SDL_Event *event) {
    const bool after_shortcut = field->after_shortcut;
    field->after_shortcut = event->type == SDL_KEYDOWN && key_shortcut(event->key.keysym) != 0;
    if (event->type == SDL_TEXTEDITING) {
        text_copy(field->composing, sizeof field->composing, event->edit.text);
    } else if (event->type == SDL_TEXTINPUT && !after_shortcut) {
        field->composing[0] = '\0';
        text_field_replace(field, text_field_caret(field), event->text.text);
    }
    if (event->type != SDL_KEYDOWN) {
        return FIELD_EDITING;
    }
    if (field->composing[0] == '\0') {
        return handle_key(field, event->key.keysym);
    }
    // While composing, keys belong to the input method. Esc still clears the text, in case the
    // input method has quit.
    if (event->key.keysym.scancode == SDL_SCANCODE_ESCAPE) {
        field->composing[0] = '\0';
    }
    return FIELD_EDITING;
}
