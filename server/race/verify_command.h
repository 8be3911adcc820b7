// The --verify-run command.
#pragma once

#include "shared/base/json.h"
#include "shared/replay/run/run.h"

// The run's version of its map: a shipped one, or one beside the run's file, or else the stored
// copy beside it.
Map *verify_find_map(const Run *run, const char *run_path, Error *error);

// Replays a `.run` file on the named map or, if that is empty text, on the one with its name and
// hash: beside the file, or shipped. Returns the report, or NULL if the run is not valid.
cJSON *verify_run_file(const char *path, const char *map_name, Error *error);
