// Writes the shipped Tiled project from the game's tables.
#pragma once

#include "shared/base/error.h"

typedef enum { TILED_PROJECT_CHECK, TILED_PROJECT_REWRITE } TiledProjectAction;

// `root` has the folder maps. A check fails if a file is out of date.
bool tiled_project_update_files(const char *root, TiledProjectAction action, Error *error);
