// What becomes of a line of chat: it is said, whispered, or is one of the client's own commands.
#pragma once

#include "input/composer.h"
#include "race/racing.h"
#include "view/journal.h"

// Everything is borrowed for one call.
typedef struct {
    Session *session;
    int32_t seat;
    Composer *composer; // that the line came from
    Journal *journal;   // for answers
    Acquaintances *muted;
    const Acquaintances *friends;
    Racing *racing;
} Talk;

// /w, /r, /ignore and what the logbook can answer of /ghost are handled here. Other commands go to
// the server.
void talk_send(const Talk *talk, const char *line);

// Opens a whisper to whoever last whispered or was whispered to, or else a line that starts "/w ".
void talk_reply(const Talk *talk);
