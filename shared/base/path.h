// The parts of a path, as text. Nothing here touches the disk.
#pragma once

#include "shared/base/common.h"

enum { PATH_SIZE = 4096 };

// What follows the last slash.
const char *path_file_name(const char *path);

// What precedes the last slash, or ".".
void path_folder(const char *path, char out[PATH_SIZE]);

// The file's name without its last dot and what follows that, cut to fit.
void path_stem(const char *path, char *out, size_t size);

// The last dot of the file's name and what follows it, or empty text.
const char *path_extension(const char *path);

// Whether it ends in `extension`, such as ".png", in any letter case.
bool path_has_extension(const char *path, const char *extension);

// The absolute path that `reference` names, starting from what precedes the last slash of the
// absolute path `from`. It has no "." or "..". False if it is too long.
bool path_join(const char *from, const char *reference, char out[PATH_SIZE]);

// Whether `path` lies below `folder`, which may end in a slash. Both are absolute, with no "..".
bool path_is_inside(const char *path, const char *folder);
