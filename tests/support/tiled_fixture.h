// Tiled's files, written into a test's scratch folder and loaded from there.
#pragma once

#include "shared/map/map.h"

// Each of these makes the folders in `name`, and returns the file's path.
const char *scratch_bytes(const char *name, const void *data, size_t size);
const char *scratch_copy(const char *name, const char *from);
// JSON or XML, whose single quotes become double ones.
const char *scratch_quoted(const char *name, const char *text);

// Fails the test if the map is refused.
Map *require_map(const char *name_or_path);

// The error must name the map's file and hold `cause`.
void assert_map_refused(const char *path, const char *cause);

// `expected` is all that is listed as unsupported, a line each.
void assert_map_notes(const Map *map, const char *expected);
