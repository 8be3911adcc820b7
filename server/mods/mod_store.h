// The imports of MOD_GROUP_STORE. A mod's values are read from the database once, before it starts.
// After that they are kept in memory, and changes are written back once a second.
#pragma once

#include "server/mods/mod_context.h"
#include "server/store/store.h"

typedef struct ModStore ModStore;

// Without a database, values last until the server stops.
ModStore *mod_store_create(Store *database, const char *mod);

// Writes what has changed.
void mod_store_destroy(ModStore *store);

bool mod_store_is_for(const ModStore *store, const char *mod);

// False until the values have been read. It asks the database again if that has failed.
bool mod_store_load(ModStore *store, Seconds now);
void mod_store_take_answer(ModStore *store, const StoreQuery *answer, Seconds now);

void mod_store_handle(ModStore *store, const ModContext *mod, ModCall *call);

// Call once a tick.
void mod_store_flush(ModStore *store, Seconds now);
