// One line being typed. It is always valid UTF-8, without control characters.
#pragma once

#include "shared/base/common.h"
#include "shared/base/limits.h"

#include <SDL_events.h>

// A zeroed one is empty.
typedef struct {
    char text[CHAT_SIZE];
    size_t tail; // bytes after the caret
    // What an input method is composing, to be shown at the caret.
    char composing[SDL_TEXTEDITINGEVENT_TEXT_SIZE];
    bool after_shortcut; // the last event was a shortcut, so the text event that follows is ignored
} TextField;

typedef enum { FIELD_EDITING, FIELD_ACCEPTED, FIELD_CANCELLED } FieldOutcome;

// Takes typing, the keys that move the caret and erase, paste, Enter and Esc. What does not fit is
// dropped.
FieldOutcome text_field_read(TextField *field, const SDL_Event *event);

// In bytes from the start.
size_t text_field_caret(const TextField *field);

// Replaces the text between byte `from` and the caret.
void text_field_replace(TextField *field, size_t from, const char *text);

// Where the word before the caret starts.
size_t text_field_word_start(const TextField *field);
