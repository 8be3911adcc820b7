// One line being typed. It is always valid UTF-8, without control characters.
#pragma once

#include "net/message.h"

#include <SDL_events.h>

// A zeroed one is empty.
typedef struct {
    char text[CHAT_SIZE];
} TextField;

typedef enum { FIELD_EDITING, FIELD_ACCEPTED, FIELD_CANCELLED } FieldOutcome;

// Takes typing, Backspace, paste, Enter and Esc. What does not fit is dropped.
FieldOutcome text_field_read(TextField *field, const SDL_Event *event);
