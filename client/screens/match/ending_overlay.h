// Shows the ending's page over a match while its results are up. Unlike a menu it leaves the keys
// to the match, so the chat and the scoreboard work, and each local player has a cursor in the
// vote.
#pragma once

#include "client/screens/match/local_match.h"
#include "client/screens/page_runner.h"

// The page's size in its own units, which are scaled so that it fits.
#define ENDING_WIDTH 1200.0F
#define ENDING_HEIGHT 700.0F

// One local player's controls.
typedef struct {
    bool takes_part; // they are on the stage that has ended
    int32_t seat;
    UiInput input; // their keys or their pad; the mouse goes to the Ui
    bool has_pad, shows_cursor;
    bool had_control; // in the last frame
    int32_t cursor;   // a choice
    int32_t choice;   // that the page has taken in this frame, or CHOICE_NONE
} EndingPlayer;

// A zeroed one is ready. It is its page's `screen`.
typedef struct {
    int32_t serial;       // of the ending that the rest is for
    Seconds replay_since; // 0 until the replay plays
    Seconds podium_since; // 0 until the replay is over
    bool skips_replay;    // set by the page
    bool dummy_abstains;  // that has been sent
    int32_t count;
    EndingPlayer players[MAX_SEATS];
} EndingOverlay;

void ending_overlay_release(EndingOverlay *overlay);

// Whether its page should run, unless a menu is open.
bool ending_overlay_shows(const LocalMatch *match);

void ending_overlay_load(EndingOverlay *overlay, const EventsPipe *pipe, const MatchInfo *info);

// In place of page_runner_run. The match gets the same events.
void ending_overlay_run(EndingOverlay *overlay, const InputPipe *pipe, LocalMatch *match,
                        const MatchInfo *info);
