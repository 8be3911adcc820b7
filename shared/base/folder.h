// Creating, listing and pruning folders.
#pragma once

#include "shared/base/error.h"
#include "shared/base/path.h"

// Creates parent folders too, each private to its owner. Succeeds if the folder exists.
bool folder_create(const char *path, Error *error);

// Follows symbolic links.
bool folder_exists(const char *path);

// Creates a hidden folder with a new name in `parent`, to fill and then rename.
bool folder_create_temporary(const char *parent, char path[PATH_SIZE], Error *error);

// Fails if `to` is a file, or a folder with anything in it.
bool folder_rename(const char *from, const char *to, Error *error);

// Removes the folder and all in it, as far as it can. It follows no symbolic link.
void folder_remove_tree(const char *path);

// Of the regular files that `may_remove` accepts, removes the oldest until the rest are within both
// limits.
void folder_prune(const char *path, bool (*may_remove)(const char *file_path), int32_t max_files,
                  int64_t max_bytes);

// Calls `visit` with each entry's name, in byte order, leaving out hidden ones.
void folder_visit(const char *path, void (*visit)(const char *name, void *context), void *context);

// Respells each part of `path` as it is on disk, if only letter case differs. An exact match wins,
// and a part that matches nothing stays. Fails if a part matches several. `out` may be `path`.
bool path_match_case(const char *path, char out[PATH_SIZE], Error *error);
