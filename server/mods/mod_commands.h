// The imports of MOD_GROUP_COMMANDS. Those that change the world are queued, and applied in order
// once the mod's function has returned.
#pragma once

#include "server/mods/mod_context.h"
#include "shared/sim/mod_command.h"

// In world units. An empty one holds nobody.
typedef struct {
    float x, y, width, height;
} ModZone;

// A zeroed one is ready. Free `queue.items`.
typedef struct {
    LIST(ModCommand) queue;
    int32_t count_this_tick;
    RateLimiter events;
    ModZone zones[MOD_MAX_ZONES];
    int32_t zone_count; // past the last that was ever set
} ModCommands;

void mod_commands_handle(ModCommands *commands, const ModContext *mod, ModCall *call);

// Empties the queue.
void mod_commands_apply(ModCommands *commands, const ModContext *mod);
