// Checks a skin of any format, and copies it into the player's skin folder.
#pragma once

#include "client/storage/file_install.h"

// `source` is an absolute path: of a sheet, a 0.7 skin's JSON file, one of our skins' folders, or
// the skin.json in one. The installed path ends in the name that gives the skin its id. Adds the
// skin's other files to `companions`.
bool skin_install(const char *source, const char *skins, PathList *companions, Installed *installed,
                  Error *error);
