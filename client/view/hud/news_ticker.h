// One line of news about flags and teams, or a warning that the server is not answering.
#pragma once

#include "client/view/hud/hud_context.h"

void news_ticker_draw(const HudContext *hud, Rect place);
