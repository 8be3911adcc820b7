// The words for match point, which the banner and the score's caption share.
#pragma once

#include "client/view/hud/hud_context.h"

typedef struct {
    char title[CHAT_SIZE]; // says whose it is
    const char *detail;    // says what wins
    Colour colour;
} MatchPointText;

// Only while a side is at match point.
MatchPointText match_point_text(const HudContext *hud);
