// What a finished lap has won, how far the next medal is, and the key for that medal's ghost. It
// takes the banner's place until the next lap starts.
#pragma once

#include "client/view/hud/hud_context.h"

typedef struct {
    Medal won; // by this lap
    char title[48], detail[96], offer[48];
} MedalResult;

// For a racer that has one: see racer_has_medal_result.
MedalResult medal_result_of(const Racer *racer);

bool medal_result_shows(const HudContext *hud);
void medal_result_draw(const HudContext *hud, Rect place);
