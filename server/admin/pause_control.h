// When the server pauses and resumes the match: by its console, by a vote, and by itself.
#pragma once

#include "server/admin/console_context.h"

enum { UNATTENDED_PAUSE_SECONDS = 120 };

// What follows `pause-match` in the command of a vote.
#define PAUSE_VOTE_ARGUMENT "by-vote"

// A zeroed one is ready.
typedef struct {
    bool menu_was_open;
    int32_t unattended_ticks;
} PauseControl;

// Each tick. It pauses while the only client has its menu open, and ends a pause that nobody who is
// here could end.
void pause_control_update(PauseControl *control, Game *game, const Roster *roster,
                          const ServerConfig *config);

ConsoleAction console_pause_match, console_resume_match;
