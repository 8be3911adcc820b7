// The imports of MOD_GROUP_TUNINGS. Clients are sent every change, so that they predict exactly.
#pragma once

#include "server/mods/mod_context.h"

// A zeroed one is ready.
typedef struct {
    PlayerTuningsMessage unsent;
    RateLimiter bytes, retunes;
    bool common_has_changed;
} ModTunings;

void mod_tunings_handle(ModTunings *tunings, const ModContext *mod, ModCall *call);

// For a player who has left. It takes nothing from the mod's allowance.
void mod_tunings_clear_player(ModTunings *tunings, const ModContext *mod, PlayerId id);

// Call at the end of the mod's tick.
void mod_tunings_flush(ModTunings *tunings, const ModContext *mod);

// Every player's own tunings, for a client that has just entered the match.
void mod_tunings_send_all(const ModContext *mod, const Client *client);
