// A line of chat or of the console being written, with its history and the completion of names.
#pragma once

#include "input/text_field.h"
#include "session/model.h"

enum { COMPOSER_HISTORY = 32 };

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

    char lines[COMPOSER_HISTORY + 1][CHAT_SIZE]; // the draft, and then the newest that was sent
    int32_t sent_count, recalled;

    struct {
        bool active;
        size_t start;
        char stem[NAME_SIZE];
        PlayerId offered;
        PublicKey key;             // of that player
        PlayerReference reference; // what was inserted, if a command's player; otherwise empty
    } completion;
} Composer;

// Both start an empty line.
void composer_open(Composer *composer, ChatChannel channel);
void composer_open_whisper(Composer *composer, const Model *model, PlayerId to);

// Beyond a text field's keys, Up and Down go through the history, and Tab through the names that
// start like the last words; a command's player is written so that it can mean nobody else. Enter
// and Esc close it. Returns the line to be sent, or NULL; it is good until the next call.
const char *composer_read(Composer *composer, const SDL_Event *event, const Model *model);
