// Finding a map and reading it. The result is playable; an error names the file.
#pragma once

#include "map/map.h"

// Takes a shipped map's name or a path, as a user gives it.
Map *map_load(const char *name_or_path, Error *error);

// Takes a name from someone else, which is never treated as a path.
Map *map_load_shipped(const char *name, Error *error);
