// Runs the server part of the match's mod with rules, on the main stage, between the steps of one
// tick and its snapshots. Without such a mod, every call does nothing.
#pragma once

#include "server/mods/mod_messages.h"
#include "server/store/store.h"

typedef struct ModHost ModHost;

// Of the context it takes the server's parts. `store` may be NULL.
ModHost *mod_host_create(const ModContext *context, Store *store);
void mod_host_destroy(ModHost *host);

// Call after game_load_map. The mod starts afresh in the next tick.
void mod_host_restart(ModHost *host);

// It may add to the game's events.
void mod_host_tick(ModHost *host);

// A message or a button from a client part. The mod gets it in the next tick.
void mod_host_receive(ModHost *host, Client *client, const ModData *data);

// Likewise for a chat command. False if the mod has not registered that name.
bool mod_host_queue_command(ModHost *host, PlayerId id, const char *name, const char *argument);

// The registered chat commands, from 0; NULL past the last.
const ModChatCommand *mod_host_command(const ModHost *host, int32_t number);

// For QUERY_MOD_VALUES.
void mod_host_take_answer(ModHost *host, const StoreQuery *answer);
