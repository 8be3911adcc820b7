// Opens the bracket when a tournament has no game to watch and when it ends, and closes all pages
// when a game of one's own begins.
#pragma once

#include "client/screens/page_stack.h"

// A zeroed one is ready.
typedef struct {
    bool is_pinned;  // by --page: it stays until the user closes it
    bool has_opened; // and so closes it again
    bool was_shown;  // since there was last a game to watch
    bool was_playing;
    TournamentStatus status;
    Seconds podium_until;
} BracketOpener;

// Call in each frame of play.
void bracket_opener_update(BracketOpener *opener, const Model *model, PageStack *pages,
                           Seconds now);
