// The parts of a path, as text. Nothing here touches the disk.
#pragma once

#include "shared/base/common.h"

enum { PATH_SIZE = 4096 };

// What follows the last slash.
const char *path_file_name(const char *path);

// What precedes the last slash, or ".".
void path_folder(const char *path, char out[PATH_SIZE]);

// Whether it ends in `extension`, such as ".png", in any letter case.
bool path_has_extension(const char *path, const char *extension);
