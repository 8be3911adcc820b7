// One file or folder that was dropped on the window: what it is, checking it, and installing it.
#pragma once

#include "client/storage/file_install.h"
#include "client/storage/user_data.h"
#include "shared/replay/run/run.h"
#include "shared/sim/mode.h"

enum { DROP_MAX_FILES = 4096 };

typedef enum {
    DROPPED_MAP,
    DROPPED_SKIN,
    DROPPED_RUN,
    DROPPED_DEMO,
    DROPPED_COMPANION, // a tileset or a picture that goes with another of the dropped files
    DROPPED_REFUSED,
} DroppedKind;

typedef struct {
    char source[PATH_SIZE];
    DroppedKind kind;
    Installed installed; // for a skin, the path ends in the name that gives its id
    Error error;         // if it was refused
    MapModes modes;      // that a map fits
    Run *run;            // which is not stored yet; the caller takes it over
} DroppedFile;

// Adds what a dropped path stands for: itself, or the files in a folder that is not a skin. It
// stops at one more than DROP_MAX_FILES.
void dropped_path_expand(const char *path, PathList *paths);

// Whether other dropped files may belong to it, so that it should be installed before them.
bool dropped_path_has_companions(const char *path);

// For a worker. Fills in all but `source`. `companions` collects the files that belong to those
// installed so far.
void dropped_file_install(DroppedFile *file, const UserData *user_data, PathList *companions);
