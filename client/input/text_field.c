#include "input/text_field.h"

#include "base/text.h"

#include <SDL_clipboard.h>
#include <string.h>

static void append(TextField *field, const char *text) {
    const size_t length = strlen(field->text);
    text_copy(field->text + length, sizeof field->text - length, text);
}

static void paste(TextField *field) {
    char *text = SDL_GetClipboardText();
    if (text == NULL) {
        return;
    }
    for (char *gap = strpbrk(text, "\t\r\n"); gap != NULL; gap = strpbrk(gap, "\t\r\n")) {
        *gap = ' ';
    }
    append(field, text);
    SDL_free(text);
}

// On a layout without Latin letters, the shortcut is where the V would be.
static bool is_paste(SDL_Keysym key) {
    const bool is_v =
        key.sym == SDLK_v || (key.sym > SDLK_DELETE && key.scancode == SDL_SCANCODE_V);
    return (is_v && (key.mod & (KMOD_CTRL | KMOD_GUI)) != 0) ||
           (key.scancode == SDL_SCANCODE_INSERT && (key.mod & KMOD_SHIFT) != 0);
}

FieldOutcome text_field_read(TextField *field, const SDL_Event *event) {
    if (event->type == SDL_TEXTINPUT) {
        append(field, event->text.text);
    }
    if (event->type != SDL_KEYDOWN) {
        return FIELD_EDITING;
    }
    const SDL_Keysym key = event->key.keysym;
    if (key.scancode == SDL_SCANCODE_BACKSPACE) {
        text_drop_last(field->text);
    } else if (is_paste(key)) {
        paste(field);
    }
    if (key.scancode == SDL_SCANCODE_RETURN || key.scancode == SDL_SCANCODE_KP_ENTER) {
        return FIELD_ACCEPTED;
    }
    return key.scancode == SDL_SCANCODE_ESCAPE ? FIELD_CANCELLED : FIELD_EDITING;
}
