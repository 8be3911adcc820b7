// Loads a skin of our own format: a folder of pictures, animations and effects.
#pragma once

#include "client/view/entities/skin_library.h"

// Changes what the folder has files for, so start from the default skin. A broken animation or
// effect is skipped with an alert.
bool skin_folder_load(SkinLibrary *library, const char *folder, bool is_shipped, LoadedSkin *skin,
                      Error *error);

// --- These two need no library, and any thread may call them

// Whether the folder is meant to be one of our own skins.
bool skin_is_in_folder(const char *folder);

// Whether its skin.json is valid, or not needed.
bool skin_check_folder(const char *folder, Error *error);
