// Copies files that the player brings into the data folder, or exports from it. It never replaces
// or changes what is there, and a failure leaves nothing behind. It waits for the disk, so call it
// from a worker.
#pragma once

#include "shared/base/error.h"
#include "shared/base/memory.h"
#include "shared/base/path.h"

typedef LIST(char *) PathList;

// Adds a copy, unless the list has it.
void path_list_add(PathList *paths, const char *path);
bool path_list_has(const PathList *paths, const char *path);
void path_list_release(PathList *paths);

typedef struct {
    char path[PATH_SIZE]; // of the copy of the main file
    bool was_there;       // with the same contents, so nothing was copied
    bool is_renamed;      // to "NAME (2)" or the like, because something else has its name
} Installed;

// A path in `folder` that no file has: `name` and `suffix`, with " (2)" or the like if need be.
void unused_path(char path[PATH_SIZE], const char *folder, const char *name, const char *suffix);

// Whether the absolute path `source` lies in `folder` already. If so, it fills `installed`.
bool is_installed_in(const char *source, const char *folder, Installed *installed);

// Copies one file into `folder`. The second gives it another name before its extension.
bool file_install(const char *source, const char *folder, Installed *installed, Error *error);
bool file_install_as(const char *source, const char *folder, const char *stem, Installed *installed,
                     Error *error);

typedef struct {
    const char *main_file;  // absolute, as are the others
    const PathList *others; // may hold the main file too
    const char *name;       // of the new folder
    const char *suffix;     // that follows the name and any number
    bool names_main_file;   // after `name` and the number too
    // Called with the main file's copy, before the folder appears. May be NULL.
    bool (*check)(const char *copy, const void *context, Error *error);
    const void *context;
} FolderInstall;

// Copies files into a new folder in `parent`, where they lie as they did in relation to each other.
bool folder_install(const FolderInstall *files, const char *parent, Installed *installed,
                    Error *error);
