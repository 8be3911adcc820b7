// Puts a Teeworlds 0.7 skin together from the pictures that it names. Private to this folder.
#pragma once

#include "client/view/entities/skin_library.h"

// Notes the pictures in the folder's `body`, `eyes` and so on, for skins in any folder to use.
void skin_07_list_pictures(SkinLibrary *library, const char *folder);

// Start from the default skin. A picture beside the file wins over one of that name elsewhere. A
// missing one is replaced by "standard", or else by the default skin's part, and fills `warning`.
bool skin_07_assemble(SkinLibrary *library, const char *path, LoadedSkin *skin, Error *warning,
                      Error *error);
