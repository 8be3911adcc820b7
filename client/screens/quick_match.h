// The match against bots that Play starts.
#pragma once

#include "client/screens/page.h"

// The match as it is before the player has chosen anything, with bots of that Skill or SKILL_MIXED.
static inline ServerConfig quick_match_config(int32_t skill) {
    ServerConfig config = config_default();
    config.bots = QUICK_MATCH_PLAYERS;
    config.skill = skill;
    return config;
}

static inline void quick_match_ask(const PageContext *context) {
    page_add_action(context, APP_PLAY)->config = quick_match_config(config_default().skill);
}
