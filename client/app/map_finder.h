// Finds the map that a server plays among this machine's files.
#pragma once

#include "server/config.h"

// A new copy, from those that `config` names or else the shipped ones. It must play exactly as the
// server's does.
Map *map_find(const ServerConfig *config, const char *name, uint64_t hash, Error *error);
