// Finds the skins in folders, and adds them to the library. Private to this folder.
#pragma once

#include "client/view/entities/skin_library.h"

// Fills a library that is zeroed but for its sprites. Release it even after a failure.
bool skin_search_shipped(SkinLibrary *library, Error *error);

// Those of Teeworlds and DDNet, for all users and for this one.
void skin_search_installed(SkinLibrary *library);

// Leaves out the files that an earlier search has seen, unless they have changed.
void skin_search_folder(SkinLibrary *library, const char *folder, SkinOrigin origin);
