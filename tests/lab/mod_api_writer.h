// Writes the generated parts of assets/mods/hookline.h and docs/mods-reference.md from the tables
// in shared/mod/mod_api_list.h.
#pragma once

#include "shared/base/error.h"

typedef enum { MOD_API_CHECK, MOD_API_REWRITE } ModApiAction;

// `root` has the folders assets and docs. A check fails if a file is out of date.
bool mod_api_update_files(const char *root, ModApiAction action, Error *error);
