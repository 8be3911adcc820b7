// Hot reload: notices when a map's file is saved, and plays the new version.
#pragma once

#include "server/admin/live_config.h"
#include "server/net/client_table.h"

// `loader` must serve nothing else.
void map_watch_poll(RotationLoader *loader, LiveConfig *live, const ClientTable *clients);
