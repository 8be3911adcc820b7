// Finding a map and reading it. The result is playable; an error names the file, with the host's
// folders. Names and paths are found in any letter case.
#pragma once

#include "shared/map/map.h"
#include "shared/map/map_files.h"

// How the names of map files end, with the dot: Tiled's two formats, then the classic one.
enum { MAP_EXTENSION_COUNT = 3 };
extern const char *const MAP_EXTENSIONS[MAP_EXTENSION_COUNT];

// Whether it ends in one of those, in any letter case.
bool path_is_map(const char *path);

// Takes a shipped map's name or a path, as a user gives it.
Map *map_load(const char *name_or_path, Error *error);

// Takes a name from someone else, which is never treated as a path.
Map *map_load_shipped(const char *name, Error *error);

// The file that map_load would read. A path need not exist; an unknown name fails.
bool map_locate(const char *name_or_path, char path[PATH_SIZE], Error *error);

// The file that map_load_shipped would read.
bool map_locate_shipped(const char *name, char path[PATH_SIZE], Error *error);

// Like map_load, and tells `visitor` of each file that it reads or looks for, even if it then
// fails: the map's own first, then its tilesets, templates and images.
Map *map_load_visiting(const char *name_or_path, FileVisitor visitor, Error *error);
