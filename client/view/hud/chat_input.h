// A line of chat or of the console being written, with its history and the completion of names.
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

    // How things stood when typing began, for telling that a name has come to mean someone else.
    struct {
        bool noted;
        PlayerList players;
        int32_t whispers;
    } at_start;

    char lines[CHAT_INPUT_HISTORY + 1][CHAT_SIZE]; // the draft, and then the newest that was sent
    int32_t sent_count, recalled;

    struct {
        bool active;
        size_t start;
        char stem[NAME_SIZE];
        PlayerId offered;
        PublicKey key;             // of that player
        PlayerReference reference; // what was inserted, if a command's player; otherwise empty
    } completion;
} ChatInput;

// Both start an empty line.
void chat_input_open(ChatInput *composer, ChatChannel channel);
void chat_input_open_whisper(ChatInput *composer, const Model *model, PlayerId to);

// Beyond a text field's keys, Up and Down go through the history, and Tab through the names that
// start like the last words; a command's player is written so that it can mean nobody else. Enter
// and Esc close it. Returns the line to be sent, or NULL; it is good until the next call.
const char *chat_input_read(ChatInput *composer, const SDL_Event *event, const Model *model);
