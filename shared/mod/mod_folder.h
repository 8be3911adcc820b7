// Mods as their authors keep them: a folder each.
#pragma once

#include "shared/base/path.h"
#include "shared/mod/mod.h"

// Finds a folder by its path, or by a name: first in the data folder's mods/, then among the
// shipped mods, and last in the working folder. `data_folder` may be empty.
bool mod_locate(const char *name_or_folder, const char *data_folder, char folder[PATH_SIZE],
                Error *error);

// Calls `visit` with the path of each shipped mod or, if `data_folder` is not NULL, of each mod in
// that folder's mods/.
void mod_folders_visit(const char *data_folder, void (*visit)(const char *folder, void *context),
                       void *context);

// The error names the folder and the file at fault.
Mod *mod_load_folder(const char *folder, Error *error);

// Changes whenever one of the files that mod_load_folder reads is saved, added or removed.
uint64_t mod_folder_stamp(const char *folder);
