// Where Teeworlds and DDNet keep their files: the folders that hold `mapres`, `skins` and the like.
#pragma once

#include "shared/base/path.h"

enum { CLASSIC_FOLDER_COUNT = 9 };

// `game` is "teeworlds" or "ddnet". A later folder's file wins over an earlier one's: the system's
// come first, then Flatpak's and Steam's, and then the user's own. The folder need not exist.
// False if there is no such place, as without a home folder.
bool classic_folder(const char *game, int32_t index, char out[PATH_SIZE]);
