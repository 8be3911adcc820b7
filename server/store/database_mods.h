// The mods' key-value stores in the database.
#pragma once

#include "server/store/rows.h"

typedef struct Database Database;

// One transaction, and on disk when it returns.
bool database_put_mod_values(Database *database, const ModValues *values, Error *error);

// `values` gets an array of ModValue, sorted by key as strcmp does. The caller frees it.
bool database_read_mod_values(Database *database, const char *mod, Bytes *values, Error *error);
