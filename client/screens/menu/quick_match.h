// The match against bots that Play starts.
#pragma once

#include "client/screens/page.h"

static inline void quick_match_ask(const PageContext *context) {
    ServerConfig *config = &page_add_action(context, APP_PLAY)->config;
    *config = config_default();
    config->bots = QUICK_MATCH_PLAYERS;
}
