// The line of chat or of the console being typed, with history and name completion.
#pragma once

#include "client/model/world/model.h"
#include "client/platform/input/text_field.h"

enum { CHAT_INPUT_HISTORY = 32 };

// A zeroed one is closed, and has no history.
typedef struct {
    bool open;
    ChatChannel channel;
    PlayerId to;      // of a whisper
    PublicKey to_key; // likewise, since someone else may take the slot meanwhile
    char to_name[NAME_SIZE];
    TextField field;

    // The players when typing began, to detect that a name now means someone else.
    struct {
        bool noted;
        PlayerList players;
        int32_t whispers;
    } at_start;

    char lines[CHAT_INPUT_HISTORY + 1][CHAT_SIZE]; // the draft, then the sent lines, newest first
    int32_t sent_count, recalled;

    struct {
        bool active;
        size_t start;
        char prefix[NAME_SIZE];
        PlayerId offered;
        PublicKey key; // of that player
        PlayerReference
            reference; // the inserted text if it is a command's argument; otherwise empty
    } completion;
} ChatInput;

// Both start an empty line.
void chat_input_open(ChatInput *input, ChatChannel channel);
void chat_input_open_whisper(ChatInput *input, const Model *model, PlayerId to);

// Adds to a text field's keys: Up and Down step through the history, and Tab completes a player's
// name, unambiguously if it is a command's argument. Enter and Esc close it. Returns the line to
// send, or NULL; it is valid until the next call.
const char *chat_input_read(ChatInput *input, const SDL_Event *event, const Model *model);
