// What the ending's page and the overlay that runs it share.
#pragma once

#include "client/ui/ui_input.h"
#include "shared/net/protocol/seat.h"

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
    int32_t vote_steps;   // how long the vote had when it was first shown
    bool skips_replay;    // set by the page
    bool dummy_abstains;  // that has been sent
    int32_t count;
    EndingPlayer players[MAX_SEATS];
} EndingOverlay;
