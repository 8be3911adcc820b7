// Loads a skin of our own format: a folder of pictures, animations and effects. Private to this
// folder.
#pragma once

#include "client/view/entities/skin_library.h"

// Changes what the folder has files for, so start from the default skin. A broken animation or
// effect is skipped with an alert.
bool skin_folder_load(SkinLibrary *library, const char *folder, bool is_shipped, LoadedSkin *skin,
                      Error *error);
