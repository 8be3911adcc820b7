// What the handlers of a server part's imports may use.
#pragma once

#include "server/game/roster.h"
#include "server/mods/server_mod_limits.h"
#include "shared/mod/mod_instance.h"

typedef struct {
    ModInstance *instance; // NULL unless the match has a mod with rules
    ModScene scene;

    Game *game;
    const Roster *roster;
    const ClientTable *clients;
    const ServerClock *clock;
    ServerEventSink events;
} ModContext;

// Takes from an allowance. If that is used up, it warns that `what` are dropped, and is false.
static inline bool mod_context_allow(const ModContext *mod, RateLimiter *limiter, int32_t tokens,
                                     double per_second, int32_t burst, const char *what) {
    const bool allowed = rate_limiter_take(limiter, tokens, mod->clock->now, 1 / per_second, burst);
    if (!allowed) {
        mod_instance_warn_of_drop(mod->instance, what);
    }
    return allowed;
}

// NULL for a bot, and for an id that is no player of the main stage.
static inline Client *mod_context_client(const ModContext *mod, int32_t id) {
    return mod_scene_player(&mod->scene, id) != NULL ? mod->roster->slots[id].client : NULL;
}
