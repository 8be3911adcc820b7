// Reloads the mods whose files have been saved. A worker looks at the folders and reads them.
#pragma once

#include "server/admin/live_config.h"
#include "server/net/client_table.h"

typedef struct ModWatch ModWatch;

// Unless `threaded`, each poll does its work at once.
ModWatch *mod_watch_create(bool threaded);
void mod_watch_destroy(ModWatch *watch);

// Call a few times a second.
void mod_watch_poll(ModWatch *watch, LiveConfig *live, const ClientTable *clients);
